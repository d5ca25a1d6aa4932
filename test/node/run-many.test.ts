import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { configure } from '../../src/core/configuration/configuration';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { dryRunner, runMany, RunRefused } from '../../src/node/run/gate';
import { command, placeWith, settings } from '../support/cli.mjs';

function projectWith(script) {
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', command(script)) } });
  const machine = thisMachine(place.env);
  const configuration = configure(place.project, new ProjectReader(machine).files(place.project));
  const prepare = (input, scratch) => {
    if (input === 'bad') throw new Error('No good.');
    return { configuration, request: { event: 'Stop', payload: {}, env: { INPUT: String(input), SCRATCH: scratch } } };
  };
  const run = (inputs, batch?, host?) =>
    runMany(
      { inputs, prepare, executor: dryRunner, ...batch },
      { machine, trusted: true, consent: async () => true, ...host },
    );
  return { place, run };
}

it('gives each run a folder of its own, and removes it', async () => {
  const { run } = projectWith('touch "$SCRATCH/mark-$INPUT"; ls "$SCRATCH" | grep mark-');
  const runs = await run([1, 2]);
  expect(runs.map(({ result }) => result.report.handlers[0].stdout)).toEqual(['mark-1\n', 'mark-2\n']);
  expect(runs.filter(({ scratch }) => fs.existsSync(scratch))).toEqual([]);
});

it('fails a bad input alone, and counts it as done', async () => {
  const progress = [];
  const runs = await projectWith('exit 2').run(['bad', 1], { onFinish: (_, done) => progress.push(done) });
  expect(runs).toMatchObject([{ error: 'No good.' }, { result: { report: { blocked: true } } }]);
  expect(progress).toEqual([1, 2]);
});

it('fails alone an input on which the executor throws, and removes its folder', async () => {
  const [started, folders] = [[], []];
  const execute = async ({ request: { env }, scratch }) => {
    folders.push(scratch);
    if (env.INPUT === '1') throw new Error('It broke.');
    return 'fine';
  };
  const batch = { executor: { ...dryRunner, execute }, onStart: input => started.push(input) };
  expect(await projectWith('true').run([1, 2], batch)).toMatchObject([{ error: 'It broke.' }, { result: 'fine' }]);
  expect(started).toEqual([1, 2]);
  expect(folders.map(folder => fs.existsSync(folder))).toEqual([false, false]);
});

it('asks once for all runs', async () => {
  const consent = vi.fn(async () => true);
  expect(await projectWith('true').run([1, 2, 3], { parallel: 2 }, { consent })).toHaveLength(3);
  expect(consent).toHaveBeenCalledOnce();
});

it.for([{ trusted: false }, { consent: async () => false }])('reaches no executor with %o', async host => {
  const executor = { ...dryRunner, execute: vi.fn() };
  await expect(projectWith('true').run([1, 2], { executor, parallel: 2 }, host)).rejects.toThrow(RunRefused);
  expect(executor.execute).not.toHaveBeenCalled();
});

it.for([
  [undefined, 1],
  [3, 3],
])('with parallel %s runs %i at once, and keeps the order', async ([parallel, expected]) => {
  let fill;
  const full = new Promise(resolve => (fill = resolve));
  let [running, most] = [0, 0];
  const execute = async ({ request: { env } }) => {
    most = Math.max(most, ++running);
    if (running === expected) fill();
    await full;
    await sleep(Number(env.INPUT));
    running--;
    return env.INPUT;
  };
  const runs = await projectWith('true').run([30, 20, 10, 0, 5], { parallel, executor: { ...dryRunner, execute } });
  expect(runs.map(({ result }) => result)).toEqual(['30', '20', '10', '0', '5']);
  expect(most).toBe(expected);
});

it('on a cancel ends the running hook, starts no other, and keeps what had finished', async () => {
  const { place, run } = projectWith('echo $$ > "pid-$INPUT"; [ $INPUT = 1 ] || exec sleep 60');
  const stop = new AbortController();
  const runs = run([1, 2, 3], {}, { signal: stop.signal });
  await expect.poll(() => place.has('pid-2') && place.read('pid-2'), { timeout: 15_000 }).toBeTruthy();
  stop.abort();
  expect(await runs).toMatchObject([{ input: 1 }]);
  expect(() => process.kill(Number(place.read('pid-2')), 0)).toThrow('ESRCH');
  expect(place.has('pid-3')).toBe(false);
});
