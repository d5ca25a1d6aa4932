import fs from 'node:fs';
import os from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { RunTracker } from '../../src/extension/running/run-tracker';
import { withFilesRun } from '../../src/extension/running/snapshot';

function setUp() {
  const now = { hooks: 'guard', scripts: new Map(), input: 'rm', inSubfolder: false };
  const editor = { trusted: true, shown: [] };
  const runs = new RunTracker({
    snapshot: () => ({ ...now }),
    isTrusted: () => editor.trusted,
    problemOf: error => ({ message: error.message, untrusted: !editor.trusted }),
    onChange: () => editor.shown.push(runs.activity),
  });
  const resultOf = name => ({ name, snapshot: { ...now } });
  /** Starts a run that ends when the test says so. */
  function start(options?) {
    const run = {};
    const work = signal => new Promise((resolve, reject) => Object.assign(run, { signal, resolve, reject }));
    const ended = runs.run(work, options);
    return {
      signal: run.signal,
      finish: name => (run.resolve(resultOf(name)), ended),
      fail: message => (run.reject(new Error(message)), ended),
    };
  }
  return { runs, now, editor, start };
}

it('tells the view when a run starts and ends, and keeps its result', async () => {
  const { runs, editor, start } = setUp();
  await start().finish('first');
  expect(editor.shown).toEqual(['run', undefined]);
  expect([runs.last.name, runs.stale, runs.problem]).toEqual(['first', undefined, undefined]);
});

it('counts a cancelled run as under way until it ends, and keeps what it found', async () => {
  const { runs, start } = setUp();
  const run = start();
  runs.cancel();
  expect([run.signal.aborted, runs.activity]).toEqual([true, 'run']);
  await run.finish('partial');
  expect([runs.last.name, runs.activity]).toEqual(['partial', undefined]);
});

it.for(['finish', 'fail'])('cancels a run that is replaced, and ignores how it ends: %s', async ending => {
  const { runs, start } = setUp();
  const [first, second] = [start(), start()];
  expect([first.signal.aborted, second.signal.aborted]).toEqual([true, false]);
  await first[ending]('first');
  expect([runs.activity, runs.last, runs.problem]).toEqual(['run', undefined, undefined]);
  await second.finish('second');
  expect(runs.last.name).toBe('second');
});

it.for([
  [{ hooks: 'other' }, 'A hook'],
  [{ input: 'ls' }, 'The input'],
  [{ inSubfolder: true }, 'The working folder'],
])('calls a result stale after %o, until that is taken back', async ([change, what]) => {
  const { runs, now, start } = setUp();
  await start().finish('first');
  const before = { ...now };
  Object.assign(now, change);
  expect(runs.stale).toBe(`${what} has changed since this run.`);
  Object.assign(now, before);
  expect(runs.stale).toBeUndefined();
});

it('calls a result stale when the script in which it crashed is edited', async () => {
  const folder = fs.mkdtempSync(join(os.tmpdir(), 'hookwright-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = join(folder, 'rules.py');
  fs.writeFileSync(file, 'a');
  const { runs, now } = setUp();
  await runs.run(async () => ({ snapshot: withFilesRun(now, { handlers: [{ crashedAt: { file } }] }) }));
  expect(runs.stale).toBeUndefined();
  fs.writeFileSync(file, 'ab');
  expect(runs.stale).toBe('rules.py has changed since this run.');
});

it('drops the result before a failure, unless it is to be kept', async () => {
  const { runs, start } = setUp();
  await start().finish('first');
  await start({ keepLast: true }).fail('Declined.');
  expect([runs.last.name, runs.problem.message]).toEqual(['first', 'Declined.']);
  await start().fail('Gone.');
  expect([runs.last, runs.problem.message]).toEqual([undefined, 'Gone.']);
});

it('shows a problem until something changes or another run starts', async () => {
  const { runs, now, start } = setUp();
  await start().fail('Gone.');
  now.hooks = 'other';
  expect(runs.problem).toBeUndefined();
  await start().fail('Gone.');
  expect(runs.problem.message).toBe('Gone.');
  start();
  expect(runs.problem).toBeUndefined();
});

it('shows a lack of trust until trust is granted, whatever else changes', async () => {
  const { runs, now, editor, start } = setUp();
  editor.trusted = false;
  await start().fail('Not trusted.');
  now.input = 'ls';
  expect(runs.problem).toEqual({ message: 'Not trusted.', untrusted: true });
  editor.trusted = true;
  expect(runs.problem).toBeUndefined();
});

it('ends other work that throws, and leaves the result alone', async () => {
  const { runs, editor, start } = setUp();
  await start().finish('first');
  await expect(runs.track('confirm', () => Promise.reject(new Error('Broken.')))).rejects.toThrow('Broken.');
  expect(editor.shown.slice(2)).toEqual(['confirm', undefined]);
  expect(runs.last.name).toBe('first');
});
