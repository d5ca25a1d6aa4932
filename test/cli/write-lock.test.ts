import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { rewriteOf } from '../../src/node/files/write';
import { lockPaths, withWriteLock } from '../../src/node/files/write-lock';
import { thisMachine } from '../../src/node/machine';
import { command, hookwright, hookwrightProcess, placeWith, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';

const SETTINGS = '.claude/settings.json';
const CASES = '.claude/hookwright/cases/PreToolUse.json';
const GUARDS = ['protect-files', 'protect-secrets', 'block-destructive'];
const call = text => JSON.stringify({ tool_name: 'Bash', tool_input: { command: text } });
const everything = ({ root }) => fs.readdirSync(root, { recursive: true });
const blocking = { [SETTINGS]: settings('PreToolUse', command('grep -q push || exit 0; echo No >&2; exit 2'), 'Bash') };

it('keeps every recipe that is added at the same time, and leaves no lock', async () => {
  const place = placeWith();
  const results = await Promise.all(GUARDS.map(id => hookwrightProcess(place, ['add', id])));
  expect(results.map(({ stderr }) => stderr)).toEqual(['', '', '']);
  expect(JSON.parse(place.read('.claude/hookwright/guardrails.json')).guardrails).toHaveLength(3);
  expect(place.read(SETTINGS).match(/guardrails\.cjs/g)).toHaveLength(1);
  expect(everything(place).filter(name => name.endsWith('.lock'))).toEqual([]);
});

it('keeps every case that is saved at the same time', async () => {
  const place = placeWith({ files: blocking });
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const save = name =>
    hookwright(place, ['run', 'PreToolUse', '--input', '-', '--save-case', name], { stdin: call(`git push ${name}`) });
  await Promise.all(names.map(save));
  const { cases } = JSON.parse(place.read(CASES));
  expect(cases.map(({ name }) => name).sort()).toEqual(names);
});

it.concurrent.for([
  [['add', 'protect-files']],
  [['run', 'PreToolUse', '--input', '-', '--save-case', 'a']],
  [['probe', '--input', '-', '--save']],
  [['check', '--fix']],
  [['setup-claude']],
  [['setup-claude', '--remove']],
])('%j waits for its turn, and then reads the files', async ([args], { expect, onTestFinished }) => {
  const place = scratch({ files: blocking });
  onTestFinished(place.remove);
  let running;
  await withWriteLock(thisMachine(place.env), async () => {
    running = hookwright(place, args, { stdin: call('git push') });
    expect(await Promise.race([running, sleep(2000, 'waiting')])).toBe('waiting');
    fs.writeFileSync(`${place.project}/${SETTINGS}`, JSON.stringify({ model: 'theirs', ...blocking[SETTINGS] }));
  });
  expect(await running).toMatchObject({ code: 0, stderr: '' });
  expect(place.read(SETTINGS)).toContain('theirs');
});

it('does not make a reader wait', async () => {
  const place = placeWith();
  expect((await withWriteLock(thisMachine(place.env), () => hookwright(place, ['check']))).code).toBe(0);
});

it('takes over the lock of a killed process', async () => {
  const place = placeWith();
  const locks = lockPaths(thisMachine(place.env));
  const killed = new Date(Date.now() - 9000);
  for (const path of locks) {
    fs.mkdirSync(path);
    fs.utimesSync(path, killed, killed);
  }
  expect((await hookwright(place, ['add', 'protect-files'])).stdout).toContain('Installed');
  expect(locks.filter(place.has)).toEqual([]);
});

it.each(['HOME', 'TMPDIR'])('takes turns where no lock can be made in %s', async name => {
  const place = placeWith();
  const machine = thisMachine({ ...place.env, [name]: `${place.root}/missing` });
  const steps = [];
  const work = async () => steps.push('start') && steps.push(await sleep(50, 'end'));
  await Promise.all([withWriteLock(machine, work), withWriteLock(machine, work)]);
  expect(steps).toEqual(['start', 'end', 'start', 'end']);
});

it('stops waiting on a cancel', async () => {
  const machine = thisMachine(placeWith().env);
  const second = () => withWriteLock(machine, () => 'written', AbortSignal.timeout(50));
  await expect(withWriteLock(machine, second)).rejects.toThrow('Cancelled');
});

it('refuses text that was worked out before a program without the lock changed the file', () => {
  const { project } = placeWith({ files: { 'a.json': 'theirs' } });
  expect(() => rewriteOf(`${project}/a.json`, 'as read', 'ours')).toThrow('changed in the meantime');
});
