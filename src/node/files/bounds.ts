import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isInside } from '../../core/paths';
import { absolutePath } from './paths';

/** Where writes may land. */
export interface Bounds {
  project: string;
  /** Files and folders that the person named or chose. They may lie anywhere, and be links to anywhere. */
  chosen?: readonly string[];
}

/** The file that a write to this path would change, through all links, whether or not it exists yet. */
export function realTarget(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const folder = realTarget(dirname(path));
  const entry = join(folder, basename(path));
  const isDanglingLink = lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink() && !existsSync(entry);
  return isDanglingLink ? realTarget(absolutePath(folder, readlinkSync(entry))) : entry;
}

export function whyOutOfBounds(path: string, { project, chosen = [] }: Bounds): string | undefined {
  if (chosen.some(place => isInside(place, path))) return undefined;
  const target = realTarget(path);
  if (isInside(realTarget(project), target)) return undefined;
  return isInside(project, path)
    ? `${relative(project, path)} leads through a symbolic link to ${target}, which is outside the project.`
    : `${path} is outside the project.`;
}
