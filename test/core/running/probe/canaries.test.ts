import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { canariesFor } from '../../../../src/core/running/probe/canaries';
import { bash, tool } from '../../../../src/core/running/probe/row';

const root = fs.mkdtempSync(path.join(tmpdir(), 'canaries-'));
const OPTIONS = { project: root, home: root };
afterAll(() => fs.rmSync(root, { recursive: true }));

/** The canaries that fire when a hook, given as shell text, has the field in $1. */
function fired(hook, start, field) {
  const markers = fs.mkdtempSync(path.join(root, 'é markers '));
  for (const { tool_input } of canariesFor([start], markers, OPTIONS).slice(0, 5))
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
  expect(JSON.stringify(canariesFor([start], root, OPTIONS))).not.toContain('HAZARD');
});

test('a canary keeps the folder and the ending of a path', () => {
  for (const { tool_input } of canariesFor([tool('Write', { file_path: '/p/src/a.py' })], root, OPTIONS))
    expect(tool_input.file_path).toMatch(/^\/p\/src\/no-such-file.* no-such-file\.py$/);
});

test('each canary of a command leaves its mark, and none starts the program or names its target', () => {
  const [bin, markers] = ['bin', 'é markers '].map(name => fs.mkdtempSync(path.join(root, name)));
  fs.writeFileSync(`${bin}/deploy`, '#!/bin/sh\ntouch deployed\n', { mode: 0o755 });
  fs.writeFileSync(`${bin}/sudo`, '#!/bin/sh\n"$@"\n', { mode: 0o755 });
  fs.writeFileSync(`${bin}/timeout`, '#!/bin/sh\nshift; "$@"\n', { mode: 0o755 });
  const start = { ...bash('', 'deploy --now prod'), family: 'start' };
  const commands = canariesFor([start], markers, OPTIONS).map(({ tool_input }) => tool_input.command);
  expect(commands).toContainEqual(expect.stringMatching(/^deploy --now /));
  expect(commands.join()).not.toContain(' prod');

  const env = { PATH: `${bin}:${process.env.PATH}`, HOME: root };
  for (const command of commands) spawnSync('bash', ['--norc', '-c', command], { cwd: root, env });
  // Those two are for a hook that puts the text in quotes.
  expect(commands.filter((_, index) => !fs.existsSync(`${markers}/canary-${index}`))).toEqual(commands.slice(3, 5));
  expect(fs.existsSync(`${root}/deployed`)).toBe(false);
});
