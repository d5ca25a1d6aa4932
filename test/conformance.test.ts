import path from 'node:path';
import { hookwright } from './support/cli.mjs';
import { testRecordedCases } from './support/conformance-suite.mjs';
import { runInProcess } from './support/run-in-process.mjs';

async function runInCli(place, args, stdin) {
  const { code, stderr, json } = await hookwright(place, ['run', ...args, '--json'], { stdin });
  if (code !== 0) throw new Error(stderr);
  return json;
}

// Hooks that end a fraction of a second apart need an event loop that no other case holds up.
const isCloseRace = testCase => JSON.stringify(testCase).includes('sleep 0.');

testRecordedCases(async (place, testCase, input) => {
  const args = [testCase.event, '--input', '-'];
  if (testCase.answer !== undefined) args.push('--answer', testCase.answer);
  if (testCase.with) args.push('--with', path.resolve(place.project, testCase.with));
  const run = isCloseRace(testCase) ? runInCli : runInProcess;
  const report = await run(place, args, JSON.stringify(input));
  return { ...report, performed: report.blocked ? null : (report.updatedInput ?? input.tool_input) };
});
