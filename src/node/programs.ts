import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import type { Shells } from '../core/dry-run/launch';
import { absolutePath } from './files/paths';

export function onPath(program: string, env: NodeJS.ProcessEnv): string | undefined {
  return which.sync(program, { nothrow: true, path: env.PATH ?? env.Path }) ?? undefined;
}

export function findShells(platform: string, env: NodeJS.ProcessEnv): Shells {
  return {
    platform,
    get gitBash() {
      const git = onPath('git', env);
      const candidates = [
        env.CLAUDE_CODE_GIT_BASH_PATH,
        git && join(git, '../../bin/bash.exe'),
        git && join(git, '../bash.exe'),
      ];
      return candidates.find(path => path && existsSync(path));
    },
    get powershell() {
      return onPath('pwsh', env) ?? onPath('powershell', env);
    },
  };
}

/** A text file with no `#!` line. Node would hand it to sh; Claude Code fails to start it. */
export function lacksInterpreter(program: string, cwd: string, env: NodeJS.ProcessEnv): boolean {
  const path = onPath(program.includes('/') ? absolutePath(cwd, program) : program, env);
  if (!path) return false;
  try {
    const file = openSync(path, 'r');
    const head = Buffer.alloc(128);
    const length = readSync(file, head);
    closeSync(file);
    return head.toString('latin1', 0, 2) !== '#!' && !head.subarray(0, length).includes(0);
  } catch {
    return false;
  }
}
