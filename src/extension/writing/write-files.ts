import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { EditRefused } from '../../core/configuration/edit/change';
import { versionOf } from '../../core/editing/sidebar/intent';
import { all } from '../../core/wording';
import { realTarget, whyOutOfBounds, type Bounds } from '../../node/files/bounds';
import { decodeText } from '../../node/files/read-text';
import { ignoreWritesFor, textWrite, type Write } from '../../node/files/write';
import { commit, keepsItsBytes, undoOf, whyRefused } from '../../node/files/writer';
import type { FileWrite } from '../../protocol/requests';
import { caughtUp, checkUnchanged, editBuffer, openDocument, unsavedDocumentsOf } from './documents';

const namesOf = (documents: vscode.TextDocument[]) => all(documents.map(({ uri }) => basename(uri.path)));

/** Refuses an edit of several files while one of them is unsaved. */
export class MustSaveFirst extends EditRefused {
  constructor(readonly documents: vscode.TextDocument[]) {
    super(`Nothing was written. Save or discard your changes to ${namesOf(documents)} first.`);
  }
}

/** Saves the documents if the person agrees. False if any is still unsaved. */
export async function offerToSave({ documents }: MustSaveFirst): Promise<boolean> {
  const detail = 'This edit changes several files, which must be saved together so that no hook is lost.';
  const question = `Save your changes to ${namesOf(documents)}?`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Save and Continue'))) return false;
  for (const document of documents) await document.save();
  return documents.every(({ isDirty }) => !isDirty);
}

/** New text, for wherever the file's text now is, or exact bytes for the disk. */
export type AnyWrite = FileWrite | Write;

export interface Written {
  /** The writes that take these back. */
  undo: AnyWrite[];
  /** The names of files that were changed in their editor, and not saved. */
  unsaved: string[];
}

/**
 * Applies all of the writes or none. The file at `inEditor` is edited in its buffer, whatever its state. An edit of
 * several files goes to the disk alone, since a part of it in a buffer could be discarded without the rest.
 */
export async function writeFiles(writes: readonly AnyWrite[], bounds: Bounds, inEditor?: string): Promise<Written> {
  const unsaved = writes.length > 1 ? writes.flatMap(({ path }) => unsavedDocumentsOf(path)) : [];
  if (unsaved.length > 0) throw new MustSaveFirst(unsaved);
  const { toDisk, toBuffers } = route(writes, inEditor);
  const refusal = [
    ...toDisk.map(write => whyRefused(write, bounds)),
    // What the person edits by hand is the editor's to save, in whatever encoding and with whatever rights.
    ...toBuffers.map(write =>
      write.path === inEditor ? whyOutOfBounds(write.path, bounds) : whyRefused(onDisk(write), bounds),
    ),
  ].find(Boolean);
  if (refusal) throw new EditRefused(refusal);
  const diskUndo = undoOf(toDisk);
  for (const { path } of toDisk) await makeFolder(dirname(realTarget(path)));
  commit(toDisk, bounds);

  const bufferUndo: FileWrite[] = [];
  try {
    for (const write of toBuffers) bufferUndo.unshift(await editBuffer(write));
  } catch (error) {
    for (const write of bufferUndo) await editBuffer(write);
    commit(diskUndo, bounds);
    throw error;
  }
  await Promise.all(toDisk.map(caughtUp));
  return { undo: [...bufferUndo, ...diskUndo], unsaved: toBuffers.map(({ path }) => basename(path)) };
}

/**
 * A file with unsaved changes is edited in its buffer. Any other is written directly, because an editor's save may
 * format it, trim it or even out its line endings.
 */
function route(writes: readonly AnyWrite[], inEditor?: string): { toDisk: Write[]; toBuffers: FileWrite[] } {
  const toDisk: Write[] = [];
  const toBuffers: FileWrite[] = [];
  for (const write of writes.flatMap(given => [...ignoreWritesFor(given.path), given])) {
    const edit = 'text' in write ? write : asText(write);
    const isDirty = openDocument(write.path)?.isDirty;
    if (edit && write.path !== inEditor) checkUnchanged(edit);
    if (edit && (isDirty || write.path === inEditor)) toBuffers.push(edit);
    else if ('text' in write) toDisk.push(onDisk(write));
    else if (!isDirty || keepsItsBytes(write)) toDisk.push(write);
    else throw new EditRefused(`${basename(write.path)} has unsaved changes, so nothing was written.`);
  }
  return { toDisk, toBuffers };
}

const onDisk = ({ path, text, executable }: FileWrite): Write => textWrite(path, text, { executable });

/** Undefined for what a buffer cannot hold: a file that comes or goes, a mode, line endings or a byte order mark. */
function asText({ path, before, after }: Write): FileWrite | undefined {
  if (!before || !after) return undefined;
  const [version, text] = [versionOf(decodeText(before.bytes)), decodeText(after.bytes)];
  return version === versionOf(text) ? undefined : { path, version, text };
}

const WATCHER_MS = 150;

/** Makes a folder a level at a time. On Linux, VS Code never watches one that appears together with its parent. */
async function makeFolder(path: string): Promise<void> {
  if (existsSync(path)) return;
  await makeFolder(dirname(path));
  mkdirSync(path, { recursive: true });
  await sleep(WATCHER_MS);
}
