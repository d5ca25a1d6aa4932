// The one place where a person's files are changed.
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname } from 'node:path';
import { sync as writeAtomically } from 'write-file-atomic';
import { EditRefused } from '../../core/configuration/edit/change';
import { realTarget, whyOutOfBounds, type Bounds } from './bounds';
import { isLink } from './paths';
import { bytesAt, reversed, type Write } from './write';

const SYSTEM_ERRORS: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be over the limit on file size',
  EACCES: 'there is no permission to write in its folder',
  EROFS: 'the disk is read-only',
  ENOTDIR: 'a file is in the place of one of its folders',
  ELOOP: 'its symbolic links go round in a circle',
};

/** Makes all of the writes, in order, or none of them. Throws EditRefused, with the cause. */
export function commit(writes: readonly Write[], bounds: Bounds): void {
  for (const write of writes) {
    const refusal = whyRefused(write, bounds);
    if (refusal) throw new EditRefused(refusal);
  }
  const newFolders = writes.flatMap(foldersToMake);
  const made: Write[] = [];
  for (const write of writes) {
    try {
      make(write);
      made.unshift(write);
    } catch (error) {
      throw new EditRefused([failure(write, error), ...takeBack(made, newFolders)].join(' '));
    }
  }
}

/** From the deepest up. */
const missingFolders = (folder: string): string[] =>
  existsSync(folder) || dirname(folder) === folder ? [] : [folder, ...missingFolders(dirname(folder))];

const foldersToMake = ({ path }: Write) => missingFolders(dirname(realTarget(path)));

/** The writes that take these back, with the folders that they make. To be asked before they are made. */
export const undoOf = (writes: readonly Write[]): Write[] =>
  writes.map(write => ({ ...reversed(write), madeFolders: foldersToMake(write) })).reverse();

export function removeIfEmpty(folder: string): void {
  try {
    if (!isLink(folder)) rmdirSync(folder);
  } catch {
    // It holds something, or lies in a read-only folder.
  }
}

/** Names each file that it could not restore, as on a disk that is still full. */
function takeBack(made: readonly Write[], newFolders: readonly string[]): string[] {
  const stuck = made.flatMap(write => {
    try {
      make(reversed(write));
      return [];
    } catch {
      return `${write.path} had been changed by then, and could not be put back.`;
    }
  });
  newFolders.forEach(removeIfEmpty);
  return stuck;
}

/** Why `commit` would not try this write. */
export function whyRefused(write: Write, bounds: Bounds): string | undefined {
  try {
    return whyOutOfBounds(write.path, bounds) ?? whyStale(write) ?? whyProtected(write);
  } catch (error) {
    return failure(write, error);
  }
}

function whyStale({ path, before }: Write): string | undefined {
  const now = bytesAt(path);
  const isAsSeen = now && before ? now.equals(before.bytes) : !now && !before;
  return isAsSeen ? undefined : `${basename(path)} has changed in the meantime, so nothing was written.`;
}

export const keepsItsBytes = ({ before, after }: Write): boolean =>
  !!before && !!after && before.bytes.equals(after.bytes);

/** A rename would get past the file's own permissions, so they are asked first. */
function whyProtected(write: Write): string | undefined {
  const { path, before } = write;
  if (!before || keepsItsBytes(write)) return undefined;
  const { mode, uid } = statSync(path);
  // The mode counts even for root, whom the system would let through.
  if (!(mode & 0o222) || !mayWrite(path)) return `${basename(path)} is read-only.`;
  const mayKeepOwner = [undefined, 0, uid].includes(process.getuid?.());
  return mayKeepOwner ? undefined : `${basename(path)} belongs to another user, and writing it would change its owner.`;
}

function mayWrite(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function make(write: Write): void {
  const { after } = write;
  const target = realTarget(write.path);
  if (!after) {
    rmSync(target);
    return write.madeFolders?.forEach(removeIfEmpty);
  }
  if (keepsItsBytes(write)) return after.mode === undefined ? undefined : chmodSync(target, after.mode);
  mkdirSync(dirname(target), { recursive: true });
  // The library takes a short write, as on a full disk, for a whole one. Node's own call does not, so it fills the file.
  writeAtomically(target, '', { mode: after.mode, tmpfileCreated: temporary => writeFileSync(temporary, after.bytes) });
}

function failure({ path, before }: Write, error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  const outcome = before ? 'is left as it was' : 'cannot be created';
  return `${basename(path)} ${outcome}: ${SYSTEM_ERRORS[code] ?? `it cannot be written (${code})`}.`;
}
