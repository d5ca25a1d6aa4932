import { copyFileSync, lstatSync, mkdirSync, mkdtempSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside } from '../core/paths';
import { BadInput } from '../core/running/dry-run/payload';
import { SCRATCH_FILES } from '../core/running/dry-run/tool-samples';
import { quote } from '../core/wording';
import { ancestors, entriesOf, isFolder, isLink, realPathOf, statsOf } from './files/paths';
import { readContent } from './files/read-content';

/** Puts back the files that samples point at, which an earlier hook may have changed, and adds a run's own. */
export function restoreScratch(folder: string, more: Record<string, string> = {}, samples = SCRATCH_FILES): void {
  for (const [name, text] of Object.entries({ ...samples, ...more })) {
    const path = join(folder, name);
    try {
      detach(folder, path);
      if (readContent(path)?.text === text) continue;
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : undefined });
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      const isClash = ['EEXIST', 'ENOTDIR', 'EISDIR'].includes(code);
      const cause = isClash ? ': a file and a folder would share one name' : ` (${code})`;
      throw new BadInput(`The scratch file ${quote(name)} cannot be created${cause}.`);
    }
  }
}

/**
 * Makes `path` safe to write, by replacing each link on the way to it that leads out of the scratch folder. A linked
 * folder becomes a real one, with a link to each of its entries, so that all else in it is still found.
 */
export function detach(folder: string, path: string): void {
  const steps = [path, ...ancestors(path)].filter(step => step !== folder && isInside(folder, step)).reverse();
  for (const step of steps) {
    if (!isLink(step)) continue;
    const real = realPathOf(step);
    const isDangling = !statsOf(step);
    if (!isDangling && isInside(realPathOf(folder), real)) continue;
    unlinkSync(step);
    if (!isDangling && isFolder(real)) linkEntries(real, step);
  }
  const stats = statsOf(path, lstatSync);
  const isHardLink = stats?.isFile() && stats.nlink > 1;
  if (isHardLink) unlinkSync(path);
}

function linkEntries(from: string, to: string): void {
  mkdirSync(to);
  for (const { name } of entriesOf(from) ?? []) {
    const [source, target] = [join(from, name), join(to, name)];
    // Windows links only folders without a privilege.
    if (process.platform !== 'win32' || isFolder(source)) symlinkSync(source, target, 'junction');
    else if (statsOf(source)) copyFileSync(source, target);
  }
}

/** What a hook has made unremovable is left to the system, and does not cost the result. */
export const removeFolder = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => undefined);

export async function inTemporaryFolder<T>(
  work: (folder: string) => Promise<T>,
  remove: (folder: string) => unknown = removeFolder,
): Promise<T> {
  const folder = realPathOf(mkdtempSync(join(tmpdir(), 'hookwright-')));
  try {
    return await work(folder);
  } finally {
    await remove(folder);
  }
}
