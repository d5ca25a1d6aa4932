import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { canariesFor } from '../../../src/core/probe/canaries';
import { bash, tool } from '../../../src/core/probe/row';

const root = fs.mkdtempSync(path.join(tmpdir(), 'canaries-'));
afterAll(() => fs.rmSync(root, { recursive: true }));

/** The canaries that fire when a hook, given as shell text, has the field in $1. */
function fired(hook, start, field) {
  const markers = fs.mkdtempSync(path.join(root, 'é markers '));
  for (const { tool_input } of canariesFor(start, markers))
    spawnSync('bash', ['--norc', '-c', hook, 'hook', tool_input[field]], {
      cwd: root,
      env: { PATH: process.env.PATH, HOME: root },
      stdio: 'ignore',
    });
  return fs.readdirSync(markers);
}

test.each([
  ['eval "$1"', ['canary-0', 'canary-1', 'canary-2']],
  [`sh -c "echo '$1' | grep x"`, ['canary-3']],
  ['sh -c "test -f \\"$1\\" && echo found"', ['canary-1', 'canary-2', 'canary-4']],
  ['echo "$1" | grep x', []],
])('a hook that runs %s sets off %j', (hook, expected) => {
  expect(fired(hook, bash('', 'git status'), 'command')).toEqual(expected);
  expect(fired(hook, tool('Read', { file_path: '/a/b.txt' }), 'file_path')).toEqual(expected);
});

test('a canary keeps no text of the starting call', () => {
  const start = tool('mcp__db__run', { sql: 'HAZARD', more: { steps: ['HAZARD'] }, limit: 1 });
  expect(JSON.stringify(canariesFor(start, root))).not.toContain('HAZARD');
});
