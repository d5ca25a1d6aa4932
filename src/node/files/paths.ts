import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';

/** Is told of each path before it is read, whether or not it exists. */
export type Consult = (path: string) => void;

/** The folders above a file, nearest first. */
export function ancestors(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestors(parent)];
}

/** The path with its links followed, or as it stands if it leads nowhere. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path;
  }
}
