import { lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Machine } from '../machine';
import { statsOf } from './entries';
import { absolutePath, ancestors, realPathOf, type Consult } from './paths';
import { readContent } from './read-content';

/** The nearest folder, from this one up, that has a `.git`. */
export function checkoutOf(folder: string, consult?: Consult): string | undefined {
  const real = realPathOf(folder);
  return [real, ...ancestors(real)].find(candidate => {
    const git = join(candidate, '.git');
    const stats = statsOf(git);
    // A .git folder changes with nearly every git command, and stays a repository.
    if (!stats?.isDirectory()) consult?.(git);
    return stats !== undefined;
  });
}

/** Where one of git's pointer files leads, such as a worktree's `.git`. */
export function pathNamedIn(folder: string, name: string, consult?: Consult): string | undefined {
  const text = readContent(join(folder, name))?.text.replace(/^gitdir:/, '');
  if (text === undefined) return undefined;
  consult?.(join(folder, name));
  return realPathOf(absolutePath(folder, text.trim()));
}

/** For a worktree, the checkout that it was added to. A bare repository has none. */
function mainCheckoutOf(checkout: string, consult?: Consult): string | undefined {
  const pathIn = (folder: string, name: string) => pathNamedIn(folder, name, consult);
  const bookkeeping = pathIn(checkout, '.git');
  const common = bookkeeping && pathIn(bookkeeping, 'commondir');
  // Anyone can write a .git file, so the repository must name the worktree in turn.
  if (!common || pathIn(bookkeeping, 'gitdir') !== join(checkout, '.git')) return checkout;
  return basename(common) === '.git' ? dirname(common) : undefined;
}

/** The root of the repository whose local settings apply in a project besides its own: in a subfolder or a worktree. */
export function repositoryAround({ platform, home }: Machine, project: string, consult?: Consult): string | undefined {
  const checkout = platform === 'win32' ? undefined : checkoutOf(project, consult);
  const root = checkout && mainCheckoutOf(checkout, consult);
  if (!root || root === realPathOf(project) || root === realPathOf(home)) return undefined;
  const owners = ['.', '.git', '.claude'].flatMap(name => statsOf(join(root, name), lstatSync)?.uid ?? []);
  if (owners.some(uid => uid !== process.getuid?.())) return undefined;
  // An editor knows the file by the path through which the project was opened.
  return ancestors(project).find(folder => realPathOf(folder) === root) ?? root;
}
