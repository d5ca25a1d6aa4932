// Runs the built command line in a scratch place.
import { execFile, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { inject, onTestFinished } from 'vitest';
import { scratch } from './scratch.mjs';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const WORKER = fileURLToPath(new URL('cli-worker.mjs', import.meta.url));

/** A scratch place that is removed after the running test. */
export function placeWith(layout) {
  const place = scratch(layout);
  onTestFinished(place.remove);
  return place;
}

/** Runs a command. In the unit project, it runs in a process that has run others before: see cli-worker.mjs. */
export function hookwright(place, args, options) {
  const { NODE_OPTIONS } = { ...place.env, ...options?.env }; // which Node reads only as it starts
  return run(inject('reuseCliProcesses') && !NODE_OPTIONS ? inWorker : inNewProcess, place, args, options);
}

/** As `hookwright`, for what only a process of its own shows, such as real pipes, or what it leaves behind. */
export const hookwrightProcess = (place, args, options) => run(inNewProcess, place, args, options);

async function run(start, place, args, { stdin = '', env } = {}) {
  const ended = await start({ args: [CLI, ...args], cwd: place.project, env: { ...place.env, ...env }, stdin });
  return { ...ended, json: args.includes('--json') && ended.stdout && JSON.parse(ended.stdout) };
}

function inNewProcess({ args, cwd, env, stdin }) {
  return new Promise(resolve => {
    const child = execFile(process.execPath, args, { cwd, env, maxBuffer: 64 * 1024 * 1024 }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(stdin);
  });
}

/** Each ends by itself when this process does. */
const idleWorkers = [];

function inWorker(request) {
  const worker = idleWorkers.pop() ?? fork(WORKER, { env: {}, execArgv: [], serialization: 'advanced' });
  return new Promise((resolve, reject) => {
    const died = (code, signal) => reject(new Error(`The command line crashed, with ${signal ?? code}.`));
    worker.once('exit', died).once('message', ended => {
      idleWorkers.push(worker.off('exit', died));
      resolve(ended);
    });
    worker.send(request);
  });
}

export const command = (text, more) => ({ type: 'command', command: text, ...more });
export const settings = (event, handlers, matcher) => ({ hooks: { [event]: [{ matcher, hooks: [handlers].flat() }] } });
