import { spawn as spawnThroughCmd } from 'cross-spawn';
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { isBatchFile, type Launch } from '../../core/configuration/commands/launch';
import { notStarted, type Execution } from '../../core/running/dry-run/execution';
import { quote } from '../../core/wording';
import { capture, enforce, type Limits } from './limits';

export interface SpawnOptions extends Limits {
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdin: string;
  /** As `extension`, with the output so far. */
  extendFor?: (stdout: string) => number;
}

/** How long output may still arrive after the process has ended, when a child of it holds the pipes. */
const DRAIN_MS = 250;

/** As Claude Code starts a hook: in a session of its own, with no terminal. */
export function startProcess(
  { file, args }: Launch,
  cwd: string,
  env: NodeJS.ProcessEnv,
): ChildProcessWithoutNullStreams {
  // npm installs Claude Code as claude.cmd.
  const start = isBatchFile(file) ? spawnThroughCmd : spawn;
  return start(file, args, { cwd, env, detached: process.platform !== 'win32', windowsHide: true });
}

export function runProcess(
  { file, args }: Launch,
  { cwd, env, stdin, extendFor, ...limits }: SpawnOptions,
): Promise<Execution> {
  const started = performance.now();
  return new Promise<Execution>(resolve => {
    const child = startProcess({ file, args }, cwd, env);
    const streams = { stdout: capture(child.stdout), stderr: capture(child.stderr) };
    let stopped: Execution['ending'] | undefined;
    const extension = () => extendFor?.(streams.stdout.text()) ?? 0;
    const release = enforce({ ...limits, extension }, ending => {
      stopped = ending;
      if (child.pid) killTree(child.pid);
    });

    child.on('error', error => {
      release();
      resolve(startFailure(file, error));
    });
    child.on('exit', (code, signal) => {
      release();
      const durationMs = Math.round(performance.now() - started);
      const finish = (leftChild: boolean) => {
        clearTimeout(drain);
        for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
        resolve({
          ending: stopped ?? 'finished',
          exitCode: stopped ? undefined : (code ?? undefined),
          signal: stopped ? undefined : (signal ?? undefined),
          stdout: streams.stdout.text(),
          stderr: streams.stderr.text(),
          cut: (['stdout', 'stderr'] as const).filter(name => streams[name].cut),
          leftChild,
          durationMs,
        });
      };
      const drain = setTimeout(() => setImmediate(finish, true), DRAIN_MS);
      child.on('close', () => finish(false));
    });
    // A hook is free to leave its input unread.
    child.stdin.on('error', () => undefined).end(stdin);
  }).catch((error: unknown) => startFailure(file, error as Error));
}

function startFailure(file: string, { code, message }: NodeJS.ErrnoException): Execution {
  if (code === 'EACCES') return notStarted(`${quote(file)} is not executable.`);
  if (code !== 'ENOENT') return notStarted(message);
  const hint = /\$\w/.test(file)
    ? ' With "args" there is no shell, and only ${…} with braces is filled in.'
    : /^[^/\\]+ /.test(file)
      ? ' With "args", "command" is one program: move the other words to "args".'
      : '';
  return notStarted(`"${file}" was not found.${hint}`);
}

const TASKKILL_MS = 5000;

/** Ends a process that leads its own session, and all that it started. */
export function killTree(root: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(root), '/t', '/f'], { windowsHide: true, timeout: TASKKILL_MS });
    // A policy may forbid taskkill. Then at least the process itself ends.
    return kill(root);
  }
  // The process group is not enough: `timeout`, `setsid` and job control leave it.
  for (const pid of [-root, ...descendants(root)]) kill(pid);
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

function processTable(): string {
  // Whatever its manual says, Apple's ps prints a kernel address for `sess`, in hexadecimal, and has no session id.
  const columns = ['pid=', 'ppid=', 'pgid=', ...(process.platform === 'linux' ? ['sess='] : [])];
  const { error, signal, stdout } = spawnSync('ps', ['-A', ...columns.flatMap(column => ['-o', column])], {
    encoding: 'utf8',
  });
  // A further Ctrl+C in the terminal reaches ps too.
  if (signal === 'SIGINT') return processTable();
  return error ? '' : stdout;
}

function descendants(root: number): Set<number> {
  const rows = processTable()
    .split('\n')
    .map(row => row.trim().split(/\s+/).map(Number));
  const found = new Set([root]);
  for (const ancestor of found) {
    for (const [pid, parent, group, session] of rows) {
      if (!pid || !group || ![pid, parent, group, session].includes(ancestor)) continue;
      // A group lies within one session, so all of it is the hook's, even members whose parent has ended.
      found.add(pid).add(group);
    }
  }
  return found;
}
