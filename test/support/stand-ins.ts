import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';

const BASH = which.sync('bash');
const RECORDED = `rm git cat head tail grep sed awk base64 cp mv tee find psql chmod dd mkfs.ext4 curl sh npm terraform
  kubectl docker gh deploy no-such-program`.split(/\s+/);
const WRAPPERS = {
  sudo: 'exec "$@"',
  env: 'exec "$@"',
  nohup: 'exec "$@"',
  xargs: 'read -r word; exec "$@" "$word"',
  timeout: 'shift; exec "$@"',
  bash: `exec '${BASH}' --norc "$@"`,
};
// One write for a call, so that the two ends of a pipe do not mix.
const RECORD = `line=\${0##*/}; for word; do line="$line\x1f$word"; done; printf '%s\\036' "$line" >> "$LOG"`;

/** A project and a home, where bash finds nothing on PATH but programs that record their arguments. */
export function standIns() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'stand-ins-')));
  const [bin, project, home, log] = ['bin', 'my project', 'home', 'log'].map(name => path.join(root, name));
  for (const folder of [bin, home, path.join(project, 'src')]) fs.mkdirSync(folder, { recursive: true });
  const programs = { ...Object.fromEntries(RECORDED.map(name => [name, RECORD])), ...WRAPPERS };
  for (const [name, body] of Object.entries(programs))
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });

  /** The calls that a command makes, each as its words. */
  function callsOf(command, cwd = project) {
    fs.writeFileSync(log, '');
    const env = { PATH: bin, HOME: home, LOG: log };
    // The pipe stays open until a command in the background has ended too.
    execFileSync(BASH, ['--norc', '-c', `${command}\ntrue`], { cwd, env, stdio: ['ignore', 'ignore', 'pipe'] });
    const calls = fs.readFileSync(log, 'utf8').split('\x1e').slice(0, -1);
    return calls.map(call => call.split('\x1f'));
  }

  const options = { project, home, otherFolder: path.join(project, 'src'), locate: name => path.join(bin, name) };
  return { ...options, root, options, callsOf, remove: () => fs.rmSync(root, { recursive: true }) };
}
