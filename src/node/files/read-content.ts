import type { FileContent } from '../../core/configuration/hook-file';
import { TOO_LARGE } from '../../core/configuration/problem';
import { MAX_FILE_SIZE } from '../../core/configuration/tree';
import { isObject, type JsonObject } from '../../core/spec/shape';
import { byteOrderMarkOf, decodeText, readBytes } from './read-text';

/** Undefined when there is no such file. */
export function readContent(path: string): FileContent | undefined {
  try {
    const bytes = readBytes(path, MAX_FILE_SIZE);
    if (bytes === null) return { text: '', error: TOO_LARGE };
    return bytes && { text: decodeText(bytes), byteOrderMark: byteOrderMarkOf(bytes) };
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
