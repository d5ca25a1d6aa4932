// Lets one Hookwright process at a time plan and write, so that none plans from text that another is about to replace.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EditRefused } from '../../core/configuration/edit/change';
import type { Machine } from '../machine';

/** A lock that has not been renewed for this long was left by a killed process. */
const STALE_MS = 10_000;
const LONGEST_WAIT_MS = 60_000;
const RETRY_MS = 50;

// Node ignores this signal, so that a write over the size limit fails with an error. Unless it has another listener,
// the library's exit handler dies of it.
process.on('SIGXFSZ', () => undefined);

/**
 * Neither lies in a project. Both are taken, because a sandbox may make the home folder read-only, and two processes may
 * have different temporary folders.
 */
export const lockPaths = ({ home, env }: Machine): string[] => [
  join(home, '.hookwright.lock'),
  join(env.TMPDIR || tmpdir(), `hookwright.${process.getuid?.() ?? 'user'}.lock`),
];

/** `work` must read what it is going to change. Throws EditRefused if the wait is too long, or is cancelled. */
export async function withWriteLock<T>(machine: Machine, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
  const releases = [];
  try {
    for (const path of lockPaths(machine)) releases.unshift(await acquire(path, signal));
    return await work();
  } finally {
    // A lock that cannot be removed goes stale, and does not undo the writes.
    for (const release of releases) await release?.().catch(() => undefined);
  }
}

/** Gives the function that releases the lock. Undefined where no lock can be made. */
async function acquire(path: string, signal?: AbortSignal): Promise<(() => Promise<void>) | undefined> {
  // Loading it installs signal handlers, which a command that only reads has no use for.
  const { default: lockfile } = await import('proper-lockfile');
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (performance.now() < deadline) {
    if (signal?.aborted) throw new EditRefused('Cancelled, so nothing was written.');
    try {
      return await lockfile.lock(path, {
        lockfilePath: path,
        realpath: false,
        stale: STALE_MS,
        // For a moment after a release, Windows answers as if there were no permission.
        retries: { retries: 2, factor: 1, minTimeout: RETRY_MS / 2, randomize: true },
        // A holder that was taken for dead may go on: `commit` refuses a file that has changed since it was read.
        onCompromised: () => undefined,
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') return undefined;
      await sleep(RETRY_MS);
    }
  }
  throw new EditRefused(`Another Hookwright process has held ${path} for a minute, so nothing was written. Try again.`);
}
