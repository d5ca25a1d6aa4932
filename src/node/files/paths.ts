import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { canonicalPath, ignoreLetterCase } from '../../core/paths';

ignoreLetterCase(process.platform === 'darwin');

/** Is told of each path before it is read, whether or not it exists. */
export type Consult = (path: string) => void;

/** The canonical form of a path that comes from outside. A relative one starts at this process's folder. */
export const absolutePath = (...parts: string[]): string => canonicalPath(resolve(...parts), process.platform);

/** The canonical path of a file that the editor names. */
export const pathOfUri = (uri: { fsPath: string }): string => canonicalPath(uri.fsPath, process.platform);

/** The folders above a file, nearest first. */
export function ancestors(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestors(parent)];
}

/** The path with its links followed, or as it stands if it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return canonicalPath(realpathSync.native(path), process.platform);
  } catch {
    return path;
  }
}

const MOST_LINKS = 40;

/** The same of a file that may not exist yet. A write through a link that leads nowhere creates its target. */
export function realPathToBe(path: string, links = 0): string {
  const parent = dirname(path);
  if (statsOf(path) || parent === path) return realPathOf(path);
  const folder = realPathToBe(parent, links);
  return isLink(path) && links < MOST_LINKS
    ? realPathToBe(absolutePath(folder, readlinkSync(path)), links + 1)
    : join(folder, basename(path));
}

/** A folder as a program that was started in it knows it. Only Windows keeps the way through a link. */
export const startingFolder = (folder: string): string => (process.platform === 'win32' ? folder : realPathOf(folder));

export const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() === true;
export const isLink = (path: string): boolean => statsOf(path, lstatSync)?.isSymbolicLink() === true;

/** What lies directly in a folder. Undefined when it is missing or cannot be read. */
export function entriesOf(folder: string): Dirent[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** Undefined when the path is missing or cannot be read. */
export function statsOf(path: string, stat = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
