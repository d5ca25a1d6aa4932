import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { BadInput } from '../core/dry-run/payload';
import { SCRATCH_FILES } from '../core/dry-run/tool-samples';
import { quote } from '../core/wording';
import { realPathOf } from './files/paths';
import { readContent } from './files/read-content';

/** Puts back the files that samples point at, which an earlier hook may have changed, and adds a run's own. */
export function restoreScratch(folder: string, more: Record<string, string> = {}, samples = SCRATCH_FILES): void {
  for (const [name, text] of Object.entries({ ...samples, ...more })) {
    const path = join(folder, name);
    if (readContent(path)?.text === text) continue;
    try {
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
