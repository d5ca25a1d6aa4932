import { readFileSync, statSync } from 'node:fs';
import type { ByteOrderMark } from '../../core/spec/encodings';

/** Windows PowerShell saves UTF-16. */
export function byteOrderMarkOf([first, second, third]: Uint8Array): ByteOrderMark | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return first === 0xef && second === 0xbb && third === 0xbf ? 'utf-8' : undefined;
}

/** UTF-8, unless a byte order mark says otherwise. The text is without the mark. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder(byteOrderMarkOf(bytes)).decode(bytes);

/** Undefined for anything but a file, since a pipe or a device may never end. Null for one that is too large. */
export function readBytes(path: string, most: number): Buffer | null | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return undefined;
  return stats.size > most ? null : readFileSync(path);
}

const MOST_BYTES = 20_000_000;

/** Undefined where `readContent` would say why there is no text. */
export function textOf(path: string): string | undefined {
  try {
    const bytes = readBytes(path, MOST_BYTES);
    return bytes ? decodeText(bytes) : undefined;
  } catch {
    return undefined;
  }
}
