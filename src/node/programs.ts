import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import which from 'which';
import type { Shells } from '../core/configuration/commands/launch';
import { below, samePath } from '../core/paths';
import { GIT_FOLDERS } from '../core/spec/folders';
import { absolutePath, ancestors } from './files/paths';

/** Every program of that name, in the order of PATH. */
function allOnPath(program: string, env: NodeJS.ProcessEnv): readonly string[] {
  const path = env.PATH ?? env.Path ?? process.env.PATH ?? '';
  const found = which.sync(program, { nothrow: true, all: true, path }) ?? [];
  if (process.platform !== 'win32' || basename(program) !== program) return found;
  // On Windows the library also looks in this process's folder, where a project could have put anything.
  const folders = path.split(delimiter).map(folder => folder.replaceAll('"', ''));
  return found.filter(file => folders.some(folder => samePath(folder, dirname(file))));
}

export const onPath = (program: string, env: NodeJS.ProcessEnv): string | undefined => allOnPath(program, env)[0];

/** Claude Code passes over a git that came with the project. */
function isProjectsOwn(git: string, project: string): boolean {
  const steps = below(project, dirname(git));
  return steps !== undefined && /^$|(^|\/)(node_modules|\.?v?env)(\/|$)/i.test(steps);
}

/** In the order of Claude Code's documentation. A git is in cmd, bin or mingw64\bin of its installation. */
function findGitBash(env: NodeJS.ProcessEnv, project: string): string | undefined {
  const named = env.CLAUDE_CODE_GIT_BASH_PATH;
  if (named && /^(ba)?sh(\.exe)?$/i.test(basename(named)) && existsSync(named)) return named;
  const bashIn = (folders: string[]) => folders.map(folder => join(folder, 'bin', 'bash.exe')).find(existsSync);
  const gits = () => allOnPath('git', env).filter(git => !isProjectsOwn(git, project));
  return bashIn(GIT_FOLDERS) ?? bashIn(gits().flatMap(git => ancestors(git).slice(1, 3)));
}

/** A shell is looked for only when it is asked for. */
export function findShells(platform: string, env: NodeJS.ProcessEnv, project: string): Shells {
  return {
    platform,
    prefix: env.CLAUDE_CODE_SHELL_PREFIX,
    respectsPolicy: env.CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY,
    get gitBash() {
      return findGitBash(env, project);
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
