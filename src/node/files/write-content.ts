import { isUtf8 } from 'node:buffer';
import { readFileSync, writeFileSync } from 'node:fs';
import { EditRefused } from '../../core/config/edit/change';
import type { FileContent } from '../../core/config/hook-file';

/** Writes in place, so that a symlink, the mode and a byte order mark stay. */
export function writeContent(path: string, before: FileContent, text: string): void {
  if (!isUtf8(readFileSync(path))) throw new EditRefused('It is not UTF-8, and writing it would damage its accents.');
  writeFileSync(path, before.byteOrderMark ? `\uFEFF${text}` : text);
}
