import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isInside } from '../../core/paths';
import { pathNamedIn } from '../files/checkout';
import { absolutePath, isFolder, realPathOf } from '../files/paths';

/**
 * Copies a file or a folder. A link within it stays a link, to the copy, and one that leads out is followed, so that a
 * write stays in the copy. `node_modules` is linked, for its size. A `.git` becomes a repository of its own.
 */
export function copyTree(from: string, to: string, skips: (path: string) => boolean): void {
  const root = realpathSync(from);
  const link = (destination: string, path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    if (!lstatSync(path, { throwIfNoEntry: false })) symlinkSync(destination, path, 'junction');
    return false;
  };
  const filter = (...paths: [string, string]) => {
    const [source, target] = [absolutePath(paths[0]), absolutePath(paths[1])];
    if (!existsSync(source) || skips(source)) return false;
    if (basename(source) === 'node_modules') return link(source, target);
    if (basename(source) === '.git') {
      copyGitFolder(source, target);
      return false;
    }
    if (source === from || !lstatSync(source).isSymbolicLink()) return true;
    const [real, folder] = [realpathSync(source), realpathSync(dirname(source))];
    // Windows links only folders without a privilege.
    const staysALink = isInside(root, real) && isInside(root, folder) && process.platform !== 'win32';
    return staysALink ? link(relative(folder, real) || '.', target) : !isInside(real, folder);
  };
  cpSync(from, to, { recursive: true, dereference: true, filter });
}

// Gives a copied checkout a repository of its own.

/** These name the real checkout, its other worktrees or its submodules. A copied submodule gets its own `.git`. */
const POINTERS = ['worktrees', 'modules', 'gitdir', 'commondir'];
/** Within a worktree's `.git`, the copy of the repository that it was added to. */
const COMMON = 'repository';

/** Makes `to` a folder, also where `from` is the file by which a worktree or a submodule points at its repository. */
function copyGitFolder(from: string, to: string): void {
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
