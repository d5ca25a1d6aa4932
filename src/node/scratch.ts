import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { SCRATCH_FILES } from '../core/dry-run/tool-samples';
import { readContent } from './files/read-content';

/** Puts back the files that samples point at, which an earlier hook may have changed, and adds a run's own. */
export function restoreScratch(folder: string, more: Record<string, string> = {}): void {
  for (const [name, text] of Object.entries({ ...SCRATCH_FILES, ...more })) {
    const path = join(folder, name);
    if (readContent(path)?.text === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith('#!') ? 0o755 : undefined });
  }
}

export async function inTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'hookwright-')));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
  }
}
