import { isUtf8 } from 'node:buffer';
import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { EditRefused } from '../../core/config/edit/change';

/** Throws EditRefused for a file that must not be written. */
export function checkWritable(path: string): void {
  if (!existsSync(path)) return;
  // The mode counts even for root, whom the system would let through.
  if (!mayWrite(path) || !(statSync(path).mode & 0o222)) throw new EditRefused(`${basename(path)} is read-only.`);
  if (!isUtf8(readFileSync(path)))
    throw new EditRefused(`${basename(path)} is not UTF-8, and writing it would damage its accents.`);
}

function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Writes in place, so that a symlink, the mode and a byte order mark stay. */
export function writeContent(path: string, text: string): void {
  checkWritable(path);
  const mark = existsSync(path) && readFileSync(path, 'utf8').startsWith('\uFEFF') ? '\uFEFF' : '';
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, mark + text);
}
