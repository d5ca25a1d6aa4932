import { spawnSync } from 'node:child_process';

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
  const { error, signal, stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'sess='], {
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
    for (const [pid, parent, session] of rows) if (pid && (parent === ancestor || session === ancestor)) found.add(pid);
  }
  return found;
}
