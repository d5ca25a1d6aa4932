import { expect, it } from 'vitest';
import { hookwright, placeWith } from '../support/cli.mjs';
import { bash, beside } from '../support/hook-scripts';

const run = (layout, ...args) => hookwright(placeWith(layout), ['run', 'PreToolUse', ...args]);

it("explains a run that does not block with the findings of the hook's scripts", async () => {
  const layout = beside(bash('. "${0%/*}/lib.sh"\ndeny'), { 'lib.sh': 'deny() {\n  echo Blocked >&2\n  exit 1\n}' });
  expect((await run(layout)).stdout).toMatch(/^ {2}lib\.sh:3: Exit 1 blocks nothing.* \[guard-exits-1\]$/m);
});

it('explains a block that gives Claude no reason, and leaves a good one alone', async () => {
  expect((await run(bash('echo No; exit 2'), '--json')).json.findings).toMatchObject([
    { rule: 'reason-on-stdout', line: 2 },
  ]);
  expect((await run(bash('jq .comand; jq .cwd; echo No >&2; exit 2'), '--json')).json.findings).toEqual([]);
});
