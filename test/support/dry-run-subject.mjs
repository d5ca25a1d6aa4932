import path from 'node:path';
import { expect } from 'vitest';
import { hookwright } from './cli.mjs';
import { runInProcess } from './run-in-process.mjs';

async function runInCli(place, args, stdin) {
  const { code, stderr, json } = await hookwright(place, ['run', ...args, '--json'], { stdin });
  if (code !== 0) throw new Error(stderr);
  return json;
}

const AFTER_ANSWER = { allow: 'yes', ask: 'asks', null: 'asks', deny: 'no', defer: 'no' };

/** The values of `proceeds` that a recording leaves possible. */
function possible({ proceeds, permission, blocked, refused }) {
  if (proceeds ?? permission !== undefined) return [proceeds ?? AFTER_ANSWER[permission]];
  if (refused !== undefined) return refused ? ['no', 'asks'] : ['yes'];
  if (blocked !== undefined) return blocked ? ['no'] : ['yes', 'asks'];
  return ['yes', 'asks', 'no'];
}

/** `hookwright run` with these flags, as a subject of the recorded cases. */
export const dryRunWith = flags => async (place, testCase, input) => {
  const args = [testCase.event, '--input', '-', ...flags];
  if (testCase.answer !== undefined) args.push('--answer', testCase.answer);
  if (testCase.with) args.push('--with', path.resolve(place.project, testCase.with));
  // A race needs an event loop that no other case holds up.
  const run = testCase.race ? runInCli : runInProcess;
  const report = await run(place, args, JSON.stringify(input));
  const leftToMod = report.mods.length > 0 && (report.proceeds ?? 'unknown') === 'unknown';
  const { observed, unsettled } = testCase;
  if (report.proceeds) expect([...(unsettled ? [] : possible(observed)), 'unknown']).toContain(report.proceeds);
  const proceeds = unsettled ? observed.proceeds : report.proceeds;
  return {
    ...report,
    proceeds,
    leftToMod,
    performed: report.blocked ? null : (report.updatedInput ?? input.tool_input),
  };
};
