// Gives a copied checkout a repository of its own.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { absolutePath, isFolder, realPathOf } from '../files/paths';
import { pathNamedIn } from '../files/repository';

/** These name the real checkout, its other worktrees or its submodules. A copied submodule gets its own `.git`. */
const POINTERS = ['worktrees', 'modules', 'gitdir', 'commondir'];
/** Within a worktree's `.git`, the copy of the repository that it was added to. */
const COMMON = 'repository';

/** Makes `to` a folder, also where `from` is the file by which a worktree or a submodule points at its repository. */
export function copyGitFolder(from: string, to: string): void {
  const folder = isFolder(from) ? realPathOf(from) : pathNamedIn(realPathOf(dirname(from)), '.git');
  if (!folder || !copyDetached(folder, to)) return;
  const common = pathNamedIn(folder, 'commondir');
  if (common && copyDetached(common, join(to, COMMON))) writeFileSync(join(to, 'commondir'), `${COMMON}\n`);
}

/** False if `from` is no repository. */
function copyDetached(from: string, to: string): boolean {
  if (!existsSync(join(from, 'HEAD'))) return false;
  // The socket of git's file monitor cannot be copied.
  const leftOut = [...POINTERS, 'fsmonitor--daemon.ipc'].map(name => absolutePath(from, name));
  const filter = (path: string) => existsSync(path) && !leftOut.includes(absolutePath(path));
  cpSync(from, to, { recursive: true, dereference: true, filter });
  // With core.worktree, git would work on the real files.
  for (const config of ['config', 'config.worktree'].map(name => join(to, name)).filter(path => existsSync(path)))
    writeFileSync(config, readFileSync(config, 'latin1').replace(/^[ \t]*worktree[ \t]*=.*$/gim, ''), 'latin1');
  return true;
}
