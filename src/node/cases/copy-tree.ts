import { cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { basename, dirname } from 'node:path';

/** Copies a file or a folder. Links are followed, so that a write stays in the copy. `node_modules` is linked, for its size. */
export function copyTree(from: string, to: string, skips: (path: string) => boolean): void {
  const filter = (source: string, target: string) => {
    if (skips(source) || !existsSync(source)) return false;
    if (basename(source) !== 'node_modules') return true;
    mkdirSync(dirname(target), { recursive: true });
    if (!existsSync(target)) symlinkSync(source, target, 'junction');
    return false;
  };
  cpSync(from, to, { recursive: true, dereference: true, filter });
}
