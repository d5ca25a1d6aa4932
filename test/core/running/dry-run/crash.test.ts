import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { reportIn } from '../../../support/dry-run';

const lacks = program => spawnSync('sh', ['-c', `command -v ${program}`]).status !== 0;

async function firstReason(text, files) {
  const place = placeWith({
    dir: 'my café',
    files: { '.claude/settings.json': settings('PreToolUse', command(text)), ...files },
  });
  const { reasons } = (await reportIn(place, 'PreToolUse')).verdict;
  return { ...reasons[0], file: reasons[0].file.slice(place.project.length + 1) };
}

it.for([
  ['python3', 'a.py', 'import sys\nif True\n  pass\n', 'SyntaxError'],
  ['python3', 'a.py', 'import sys\n  pass\n', 'IndentationError'],
  ['python3', 'a.py', 'import json\njson.loads("{")\n', 'JSONDecodeError'],
  ['node', 'a.js', '// guard\nconst = 1;\n', 'SyntaxError'],
  ['node', 'a.mjs', '// guard\nconst = 1;\n', 'SyntaxError'],
  ['node', 'a.mjs', '// guard\nnull.command;\n', 'TypeError'],
  ['node', 'a.js', '// guard\nJSON.parse("{");\n', 'SyntaxError'],
  ['node', 'a.js', '// guard\nrequire("not-there");\n', 'Cannot find module'],
  ['bash', 'a.sh', 'true\nfi\n', 'syntax error'],
  ['bash', 'a.sh', 'set -u\necho "$NOT_SET"\n', 'unbound variable'],
  ['dash', 'a.sh', 'true\nfi\n', 'Syntax error'],
])('explains a crash of %s %s on %j, with its line', async ([program, file, script, error], { skip }) => {
  skip(lacks(program));
  expect(await firstReason(`${program} ${file}`, { [file]: script })).toEqual({
    text: expect.stringMatching(new RegExp(`crashed.*${error}.*\\(${file}, line 2\\)`)),
    file,
    line: 2,
  });
});

it('points at the hook itself for a crash in its command', async () => {
  expect(await firstReason(`node -e 'null.x'`, {})).toMatchObject({
    text: expect.stringMatching(/crashed.*TypeError/),
    file: '.claude/settings.json',
  });
});

it.for([
  ['node --check cart.js', { 'cart.js': 'const = 1;' }],
  ['python3 -m py_compile cart.py', { 'cart.py': 'if True' }],
  ['node --test >&2', { 'cart.test.js': 'require("node:test")("total", () => { throw new Error("no"); });' }],
  [
    'python3 -m unittest',
    { 'test_cart.py': 'import unittest\nclass T(unittest.TestCase):\n  def test(self): self.fail()' },
  ],
])('sees no crash in a hook that reports on other files with %s', async ([check, files], { skip }) => {
  skip(lacks(check.split(' ')[0]));
  expect((await firstReason('sh check.sh', { 'check.sh': check, ...files })).text).toBe(
    'check.sh exited 1, and only exit 2 blocks.',
  );
});

it('links to a module that a Python hook imports', async ({ skip }) => {
  skip(lacks('python3'));
  const files = { 'a.py': 'import rules\n', 'rules.py': '\nif True\n' };
  expect(await firstReason('python3 a.py', files)).toMatchObject({ file: 'rules.py', line: 2 });
});
