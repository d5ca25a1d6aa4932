// What git's own files say of a checkout.
import { basename, dirname, join } from 'node:path';
import { UNKNOWN, type Checkout } from '../../core/guardrails/facts';
import { absolutePath, ancestors, realPathOf, statsOf, type Consult } from './paths';
import { textOf } from './read-text';

/** Only node/run starts git. Both fields are null where it could not be started. */
export type Git = (folder: string, ...args: string[]) => { status: number | null; stdout: string | null };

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
  const file = absolutePath(folder, name);
  const text = textOf(file)?.replace(/^gitdir:/, '');
  if (text === undefined) return undefined;
  consult?.(file);
  return realPathOf(absolutePath(folder, text.trim()));
}

/** For a worktree, the checkout that it was added to. A bare repository has none. */
export function mainCheckoutOf(checkout: string, consult?: Consult): string | undefined {
  const pathIn = (folder: string, name: string) => pathNamedIn(folder, name, consult);
  const bookkeeping = pathIn(checkout, '.git');
  const common = bookkeeping && pathIn(bookkeeping, 'commondir');
  // Anyone can write a .git file, so the repository must name the worktree in turn.
  if (!common || pathIn(bookkeeping, 'gitdir') !== join(checkout, '.git')) return checkout;
  return basename(common) === '.git' ? dirname(common) : undefined;
}

const branchIn = (head: string) => /refs\/heads\/(.+)/.exec(head)?.[1] ?? '';

/** The checkout whose top is this folder. */
export function checkoutAt(root: string, git: Git): Checkout | undefined {
  const folder = pathNamedIn(root, '.git') ?? absolutePath(root, '.git');
  const head = textOf(absolutePath(folder, 'HEAD'));
  if (head === undefined) return undefined;
  return {
    root,
    repository: pathNamedIn(folder, 'commondir') ?? realPathOf(folder),
    get branch() {
      // A repository with a reftable has this placeholder in HEAD.
      if (branchIn(head) !== '.invalid') return branchIn(head);
      const { status, stdout } = git(root, 'symbolic-ref', '-q', 'HEAD');
      return status === 0 || status === 1 ? branchIn(stdout ?? '') : UNKNOWN;
    },
  };
}
