import path from 'node:path';
import { hookwright } from './support/cli.mjs';
import { testRecordedCases } from './support/conformance-suite.mjs';
import { runInProcess } from './support/run-in-process.mjs';

async function runInCli(place, args, stdin) {
  const { code, stderr, json } = await hookwright(place, ['run', ...args, '--json'], { stdin });
  if (code !== 0) throw new Error(stderr);
  return json;
}

testRecordedCases(async (place, testCase, input) => {
  const args = [testCase.event, '--input', '-'];
  if (testCase.answer !== undefined) args.push('--answer', testCase.answer);
  if (testCase.with) args.push('--with', path.resolve(place.project, testCase.with));
  // A race needs an event loop that no other case holds up.
  const run = testCase.race ? runInCli : runInProcess;
  const report = await run(place, args, JSON.stringify(input));
  return { ...report, performed: report.blocked ? null : (report.updatedInput ?? input.tool_input) };
});
