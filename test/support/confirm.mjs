// Runs `hookwright run --real` on the pinned Claude Code.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { command, hookwright, settings } from './cli.mjs';

/** The file `made` shows that the call was performed. */
export const TOUCH = { tool_name: 'Bash', tool_input: { command: 'touch made' } };

export const saying = (answer, before = '') => command(`${before}echo '${JSON.stringify(answer)}'`);
export const deciding = (permissionDecision, before) =>
  saying(
    { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'Because' } },
    before,
  );

/** Settings with these handlers, by event. */
export const hooksOn = byEvent => ({
  hooks: Object.assign({}, ...Object.entries(byEvent).map(([event, handlers]) => settings(event, handlers).hooks)),
});

export function runConfirm(place, event, input, { args = [], claude = process.env.CLAUDE_CODE_BIN, env } = {}) {
  const all = ['run', event, '--real', '--claude', claude, '--input', '-', '--json', ...args];
  return hookwright(place, all, { stdin: JSON.stringify(input), env });
}

/** A program in the place, by its path. */
export function program(place, text) {
  const file = path.join(place.root, 'claude');
  fs.writeFileSync(file, text, { mode: 0o755 });
  return file;
}

/** The pinned program behind a shell script, which notes its process id in `pid`. `line` runs it as "$CLAUDE". */
export const wrapped = (place, line) =>
  program(
    place,
    `#!/bin/sh\nCLAUDE='${process.env.CLAUDE_CODE_BIN}'\n[ "$1" = --version ] && exec "$CLAUDE" "$1"\necho $$ > pid\n${line}\n`,
  );

/** A line for `wrapped` that leaves out the stand-in. */
export const WITHOUT_STAND_IN = 'for arg; do shift; case $arg in --plugin-dir=*) ;; *) set -- "$@" "$arg";; esac; done';

/** A killed process may wait a while to be reaped. */
export function isRunning(pid) {
  return (
    spawnSync('ps', ['-o', 'stat=', '-p', String(pid).trim()], { encoding: 'utf8' })
      .stdout.trim()
      .replace(/^Z.*/, '') !== ''
  );
}

/**
 * The pinned program, with the place's managed settings as its machine's: it gets an empty /etc of its own, which no
 * other process sees. Skips the test where Linux does not allow that.
 */
export function managedClaude(place, skip) {
  const ownEtc = 'mount -t tmpfs tmpfs /etc';
  if (spawnSync('unshare', ['-rm', 'sh', '-c', ownEtc]).status !== 0) skip('needs mount namespaces');
  const inside = `${ownEtc} && cp -r "${place.managed}" /etc/claude-code && exec "$@"`;
  return wrapped(place, `exec unshare -rm sh -c '${inside}' sh "$CLAUDE" "$@"`);
}

/** The files of a plugin in `folder` that is a mod. `body` is that of its `register`. */
export const mod = (folder, body) => ({
  [`${folder}/.claude-plugin/plugin.json`]: { name: path.basename(folder), version: '1.0.0' },
  [`${folder}/hooks/hooks.json`]: { modules: ['./register.ts'] },
  [`${folder}/hooks/register.ts`]: `export const register = on => {\n  ${body}\n}\n`,
});

/** This lifts any hook's denial. */
export const ALLOWING = `on('tool.check', () => ({ decision: 'allow' }));`;

/** Stands for a provider, a proxy and a collector, and notes whoever calls. */
export async function elsewhere() {
  const calls = [];
  const server = createServer((request, response) => {
    calls.push(request.url);
    response.writeHead(500).end();
  }).on('connect', (request, socket) => {
    calls.push(request.url);
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { calls, url: `http://127.0.0.1:${server.address().port}` };
}
