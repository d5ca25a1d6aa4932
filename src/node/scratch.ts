import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SCRATCH_FILES } from '../core/dry-run/tool-samples';
import { readContent } from './files/read-content';

/** Puts back the files that samples point at, which an earlier hook may have changed. */
export function restoreScratch(folder: string): void {
  for (const [name, text] of Object.entries(SCRATCH_FILES)) {
    const path = join(folder, name);
    if (readContent(path)?.text === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
