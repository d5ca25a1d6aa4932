import { cpSync, existsSync, lstatSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { isInside } from '../../core/paths';
import { absolutePath } from '../files/paths';
import { copyGitFolder } from './git-folder';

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
