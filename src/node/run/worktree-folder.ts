import { isAbsolute } from 'node:path';
import { isInside } from '../../core/paths';
import { absolutePath, ancestors, isFolder, isLink } from '../files/paths';
import { checkoutOf } from '../files/repository';

/** Why Claude Code would not work in the folder that a WorktreeCreate hook has named, and the remedy. */
export function whyNoWorktree(path: string, cwd: string): string | undefined {
  if (isAbsolute(path) && path.split(/[/\\]/).some(part => part === '.' || part === '..'))
    return 'An absolute path must have no "." or ".." in it. Print it as pwd -P does.';
  const folder = absolutePath(cwd, path);
  if (!isFolder(folder))
    return 'There is no such folder. Make it, print its path as the last line, and print other text to stderr.';
  const root = checkoutOf(cwd) ?? cwd;
  const link = [folder, ...ancestors(folder).filter(above => above !== root && isInside(root, above))].find(isLink);
  return link && `${link} is a symbolic link. Print the real path, as pwd -P does.`;
}
