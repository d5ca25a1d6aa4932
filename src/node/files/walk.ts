import { existsSync, type Dirent, type readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync, type GlobOptions } from 'tinyglobby';
import { isInside } from '../../core/paths';
import { entriesOf } from './entries';
import { realPathOf, type Consult } from './paths';

export interface WalkOptions extends Pick<GlobOptions, 'deep' | 'dot' | 'ignore' | 'onlyDirectories'> {
  /** False leaves out links, and what lies behind them. */
  links?: boolean;
  /** For the folders and links whose change could change the result. */
  consult?: Consult;
}

/**
 * The paths that match, from the folder, in order. What can be reached in several ways is given once, by its own path
 * if it has one that matches.
 */
export function walk(folder: string, patterns: string[], { links = true, consult, ...rest }: WalkOptions): string[] {
  consult?.(folder);
  if (!existsSync(folder)) return [];
  const options = { ...rest, cwd: folder, expandDirectories: false };
  const find = (followSymbolicLinks: boolean) => {
    const fs = { readdirSync: listingOnce(folder, consult) as unknown as typeof readdirSync };
    return globSync(patterns, { ...options, fs, followSymbolicLinks }).sort();
  };
  if (!links) return find(false);

  const byTarget = new Map<string, string>();
  for (const path of [...find(false), ...find(true)]) {
    const target = realPathOf(join(folder, path));
    if (!byTarget.has(target)) byTarget.set(target, path);
  }
  return [...byTarget.values()].sort();
}

/**
 * The library notices a cycle only below a link that it has followed, so twenty links to `.` cost it 400 listings, and
 * a link to `/` the whole disk. This lists no folder twice, and none that lies above the start.
 */
function listingOnce(start: string, consult?: Consult): (folder: string) => Dirent[] {
  const listed = new Set<string>();
  const starts = [start, dirname(start)].map(realPathOf);
  return folder => {
    const real = realPathOf(folder);
    const isAbove = starts.some(path => path !== real && isInside(real, path));
    if (isAbove || listed.has(real)) return [];
    listed.add(real);

    consult?.(real);
    const entries = entriesOf(real) ?? [];
    for (const entry of entries) if (entry.isSymbolicLink()) consult?.(join(real, entry.name));
    return entries;
  };
}
