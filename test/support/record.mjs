// Fills in `observed` for a file of cases by asking real Claude Code twice, and fails where the two answers differ.
//   CLAUDE_CODE_BIN=… node test/support/record.mjs CASES.json
// A case that has `observed` already keeps its choice of fields. conformance.mjs describes the format.
import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { compared, observe } from './conformance.mjs';
import { stage } from './scenes.mjs';
import { inPairs } from './scratch.mjs';

const [file] = process.argv.slice(2);
if (!file) throw new Error('Name a file of cases.');
const { cases, ...heading } = JSON.parse(fs.readFileSync(file, 'utf8'));

async function record(testCase) {
  const seen = await observe(stage, testCase);
  const { ran, blocked, claudeSees, halted } = seen;
  return compared(seen, testCase.observed ?? { ran, blocked, claudeSees, halted });
}

const lines = await inPairs(cases, async testCase => {
  const [observed, again] = [await record(testCase), await record(testCase)];
  console.log(`${testCase.name}\n  ${JSON.stringify(observed)}`);
  if (isDeepStrictEqual(observed, again)) return JSON.stringify({ ...testCase, observed });
  console.log(`  Not recorded, as a second run gave ${JSON.stringify(again)}`);
  process.exitCode = 1;
  return JSON.stringify(testCase);
});

// One case a line keeps a new recording's diff readable.
fs.writeFileSync(
  file,
  JSON.stringify({ ...heading, cases: [] }).replace(/\[\]\}$/, () => `[\n${lines.join(',\n')}\n]}\n`),
);
