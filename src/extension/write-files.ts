import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import { editBetween, EditRefused } from '../core/config/edit/change';
import { versionOf } from '../core/sidebar/intent';
import { keepOutOfGit } from '../node/files/keep-out-of-git';
import { readContent } from '../node/files/read-content';
import { checkWritable, writeContent } from '../node/files/write-content';
import type { FileWrite } from '../protocol/requests';
import { makeFolder } from './make-folder';

export interface Written {
  /** The writes that take these back. */
  undo: FileWrite[];
  /** The names of files that were changed in their editor, and not saved. */
  unsaved: string[];
}

const RELOAD_WAIT_MS = 1500;

const openDocument = (path: string) =>
  vscode.workspace.textDocuments.find(
    ({ uri }) => uri.scheme === 'file' && uri.fsPath === vscode.Uri.file(path).fsPath,
  );

export function currentText(path: string): string {
  const document = openDocument(path);
  return document?.isDirty ? document.getText() : (readContent(path)?.text ?? '');
}

/**
 * Applies writes in order, or refuses them all. A file with unsaved changes is edited in its buffer. Any other is
 * written directly, because an editor's save may format it, trim it or even out its line endings.
 */
export async function writeFiles(writes: readonly FileWrite[]): Promise<Written> {
  for (const { path } of writes) await makeFolder(dirname(path));
  for (const { path, version } of writes) {
    if (versionOf(currentText(path)) !== version)
      throw new EditRefused(`${basename(path)} has changed in the meantime, so nothing was written.`);
    checkWritable(path);
  }
  const undo = writes.map(({ path, text }) => ({ path, version: versionOf(text), text: currentText(path) })).reverse();
  const unsaved: string[] = [];
  for (const { path, text } of writes) {
    // While a destination is unsaved, its source must stay whole on the disk.
    if (openDocument(path)?.isDirty || (unsaved.length > 0 && existsSync(path))) {
      await editBuffer(path, text);
      unsaved.push(basename(path));
      continue;
    }
    if (!existsSync(path) && path.endsWith('.local.json')) keepOutOfGit(path);
    writeContent(path, text);
  }
  await Promise.all(writes.map(reloaded));
  return { undo, unsaved };
}

async function editBuffer(path: string, text: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(path));
  const {
    start,
    end,
    text: inserted,
  } = editBetween(document.getText(), text.replace(/\r?\n/g, document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n'));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), inserted);
  if (!(await vscode.workspace.applyEdit(edit))) throw new EditRefused(`${basename(path)} could not be edited.`);
}

/** The server reads an open file from its editor, so the next edit must wait until that has caught up. */
function reloaded({ path, text }: FileWrite): Promise<void> {
  const isCurrent = () => versionOf(openDocument(path)?.getText() ?? text) === versionOf(text);
  if (isCurrent()) return Promise.resolve();
  return new Promise(resolve => {
    const finish = () => {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    };
    const timer = setTimeout(finish, RELOAD_WAIT_MS);
    const listener = vscode.workspace.onDidChangeTextDocument(() => isCurrent() && finish());
  });
}
