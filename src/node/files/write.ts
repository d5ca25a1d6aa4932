import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { FileRepair } from '../../core/checking/rules/rule';
import { EditRefused } from '../../core/configuration/edit/change';
import { statsOf } from './paths';
import { readContent } from './read-content';
import { byteOrderMarkOf, decodeText } from './read-text';

export interface FileState {
  bytes: Buffer;
  /** Absent where the write leaves the mode alone. */
  mode?: number;
}

/** One file's change, worked out but not made: `writer.ts` makes it. An absent state is an absent file. */
export interface Write {
  path: string;
  before?: FileState;
  after?: FileState;
  /** For a deletion: the folders that were made for the file, deepest first. Each goes once it is empty. */
  madeFolders?: string[];
}

export const reversed = ({ path, before, after }: Write): Write => ({ path, before: after, after: before });

export const bytesAt = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

/** In the encoding of `original`, with its byte order mark. */
function encodedLike(original: Buffer, text: string): Buffer {
  const mark = byteOrderMarkOf(original);
  if (!mark) return Buffer.from(text);
  const bytes = Buffer.from(`\uFEFF${text}`, mark === 'utf-8' ? 'utf8' : 'utf16le');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
}

function losslessText(path: string, bytes: Buffer): string {
  const text = decodeText(bytes);
  if (encodedLike(bytes, text).equals(bytes)) return text;
  throw new EditRefused(`${basename(path)} is not UTF-8, and writing it would damage its accents.`);
}

/** Gives a file this text, or creates it. `executable` counts for a new file only. */
export function textWrite(path: string, text: string, { executable = false } = {}): Write {
  if (statsOf(path)?.isDirectory()) throw new EditRefused(`${basename(path)} is a folder.`);
  // A file that could not be read counts as empty to its reader, whose new text would then replace all of it.
  const { error } = (existsSync(path) && readContent(path)) || {};
  if (error) throw new EditRefused(`${basename(path)} is left as it was. ${error}`);
  const bytes = bytesAt(path);
  if (!bytes) return { path, after: { bytes: Buffer.from(text), mode: executable ? 0o755 : undefined } };
  losslessText(path, bytes);
  return { path, before: { bytes }, after: { bytes: encodedLike(bytes, text) } };
}

/** As `textWrite`, for text that was worked out from `seen`. Refuses if the file no longer says that. */
export function rewriteOf(path: string, seen: string, text: string): Write {
  const write = textWrite(path, text);
  if ((write.before ? decodeText(write.before.bytes) : '') === seen) return write;
  throw new EditRefused(`${basename(path)} has changed in the meantime, so nothing was written.`);
}

function withLf(bytes: Buffer): Buffer {
  if (byteOrderMarkOf(bytes)?.startsWith('utf-16'))
    return encodedLike(bytes, decodeText(bytes).replaceAll('\r\n', '\n'));
  // As Latin-1, every other byte comes back as it was.
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

export function repairWrite(repair: FileRepair): Write {
  const { path } = repair;
  const bytes = readFileSync(path);
  switch (repair.action) {
    case 'make-executable': {
      const mode = statSync(path).mode & 0o7777;
      const runnableByItsReaders = mode | ((mode & 0o444) >> 2);
      return { path, before: { bytes, mode }, after: { bytes, mode: runnableByItsReaders } };
    }
    case 'use-lf':
      return { path, before: { bytes }, after: { bytes: withLf(bytes) } };
    case 'update-guardrails-hook':
      return { path, before: { bytes }, after: { bytes: readFileSync(join(repair.distDir, 'guardrails.cjs')) } };
    case 'drop-byte-order-mark':
      return { path, before: { bytes }, after: { bytes: Buffer.from(losslessText(path, bytes)) } };
  }
}

export const ignoreFileBeside = (path: string): string => join(dirname(path), '.gitignore');

/** The write that names a personal file in a .gitignore beside it, which works before `git init` and in worktrees too. */
function ignoreWrite(path: string): Write | undefined {
  const name = basename(path);
  const ignoreFile = ignoreFileBeside(path);
  const [beside = '', above = ''] = [ignoreFile, join(dirname(path), '..', '.gitignore')].map(
    file => readContent(file)?.text,
  );
  const spellings = [name, `**/${name}`, `${basename(dirname(path))}/${name}`];
  if (`${beside}\n${above}`.split(/\r?\n/).some(line => spellings.includes(line.trim()))) return undefined;
  const lineEnd = beside.includes('\r\n') ? '\r\n' : '\n';
  return textWrite(ignoreFile, `${beside}${beside && !beside.endsWith('\n') ? lineEnd : ''}${name}${lineEnd}`);
}

/** What must be written along with a file, if that is new and personal. */
export function ignoreWritesFor(path: string): Write[] {
  const ignoring = path.endsWith('.local.json') && !existsSync(path) && ignoreWrite(path);
  return ignoring ? [ignoring] : [];
}
