import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { readFileSync, statSync } from 'node:fs';
import type { FileContent } from '../../core/configuration/hook-file';
import { TOO_LARGE } from '../../core/configuration/problem';
import { MAX_FILE_SIZE } from '../../core/configuration/tree';
import { isObject, type JsonObject } from '../../core/spec/shape';

/** UTF-8, unless a byte order mark says otherwise. The text is without the mark. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Undefined when there is no such file. */
export function readContent(path: string): FileContent | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size > MAX_FILE_SIZE) return { text: '', error: TOO_LARGE };
    const bytes = readFileSync(path);
    return { text: decodeText(bytes), byteOrderMark: getBOMEncoding(bytes) ?? undefined };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOTDIR' ? undefined : { text: '', error: `It cannot be read (${code}).` };
  }
}

/** For Claude Code's own bookkeeping files: one that is missing or broken lists nothing. */
export function readRecord(path: string): JsonObject {
  try {
    const value: unknown = JSON.parse(readContent(path)?.text ?? '{}');
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}
