import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { CLI, hookwright, placeWith } from '../support/cli.mjs';

const RETITLE = '\u001b]0;x\u0007\u009b2J';
const SHOWN = '\uFFFD]0;x\uFFFD\uFFFD2J';

it.for([
  ['a command', [RETITLE]],
  ['an option', ['list', `--${RETITLE}`]],
  ['an event', ['run', RETITLE]],
  ['a folder', ['list', '-C', RETITLE]],
  ['a file', ['check', RETITLE]],
  ['a path that the system refuses', ['list', '-C', RETITLE.repeat(100)]],
])('shows the terminal escapes in %s as text', async ([, args]) => {
  const { code, stderr } = await hookwright(placeWith({}), args);
  expect(code).toBe(2);
  expect(stderr).toContain(SHOWN);
  expect(stderr.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

it('says nothing when the reader of its output has left', async () => {
  const child = spawn(process.execPath, [CLI, '--help'], { env: placeWith({}).env });
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ stderr, code }).toEqual({ stderr: '', code: 0 });
});

it('still fails a check when the reader of its output has left', async () => {
  const place = placeWith({ files: { '.claude/settings.json': '{' } });
  const child = spawn(process.execPath, [CLI, 'check'], { env: place.env, cwd: place.project });
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([1, null]);
});

it("gives one command's help, however it is asked for", async () => {
  const help = async (...args) => (await hookwright(placeWith({}), args)).stdout;
  const [named, flagged] = await Promise.all([help('help', 'why'), help('why', '--help')]);
  expect(named).toBe(flagged);
  expect(named.match(/^ {2}\w+/gm)).toEqual(['  why']);
});
