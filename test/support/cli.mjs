// Runs the built command line in a scratch place.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratch } from './scratch.mjs';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A scratch place that is removed after the running test. */
export function placeWith(layout) {
  const place = scratch(layout);
  onTestFinished(place.remove);
  return place;
}

export function hookwright(place, args, { stdin = '', env } = {}) {
  return new Promise(resolve => {
    const options = { cwd: place.project, env: { ...place.env, ...env }, maxBuffer: 64 * 1024 * 1024 };
    const child = execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({
        code: error?.code ?? 0,
        stdout,
        stderr,
        json: args.includes('--json') && stdout && JSON.parse(stdout),
      }),
    );
    child.stdin.on('error', () => {}).end(stdin);
  });
}

export const command = (text, more) => ({ type: 'command', command: text, ...more });
export const settings = (event, handlers, matcher) => ({ hooks: { [event]: [{ matcher, hooks: [handlers].flat() }] } });
