import { basename } from 'node:path';
import * as vscode from 'vscode';
import { editBetween, EditRefused } from '../../core/configuration/edit/change';
import { samePath } from '../../core/paths';
import { versionOf } from '../../core/editing/sidebar/intent';
import { pathOfUri, realPathOf } from '../../node/files/paths';
import { readContent } from '../../node/files/read-content';
import { decodeText } from '../../node/files/read-text';
import type { Write } from '../../node/files/write';
import type { FileWrite } from '../../protocol/requests';

const RELOAD_WAIT_MS = 1500;

const isAt = (uri: vscode.Uri, path: string) => uri.scheme === 'file' && samePath(pathOfUri(uri), path);

export const openDocument = (path: string): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find(({ uri }) => isAt(uri, path));

/** Under any of the file's names, since a link may lead to it. */
export const unsavedDocumentsOf = (path: string): vscode.TextDocument[] =>
  vscode.workspace.textDocuments.filter(
    ({ uri, isDirty }) => isDirty && uri.scheme === 'file' && samePath(realPathOf(pathOfUri(uri)), realPathOf(path)),
  );

export function currentText(path: string): string {
  const document = openDocument(path);
  return document?.isDirty ? document.getText() : (readContent(path)?.text ?? '');
}

export function checkUnchanged({ path, version }: FileWrite, text = currentText(path)): void {
  if (versionOf(text) !== version)
    throw new EditRefused(`${basename(path)} has changed in the meantime, so nothing was written.`);
}

/** Returns the write that takes the edit back. */
export async function editBuffer(write: FileWrite): Promise<FileWrite> {
  const { path, text } = write;
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(path));
  const before = document.getText();
  checkUnchanged(write, before);
  const lineEnding = document.eol === vscode.EndOfLine.CRLF ? '\r\n' : '\n';
  const { start, end, text: inserted } = editBetween(before, text.replace(/\r?\n/g, lineEnding));
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(document.positionAt(start), document.positionAt(end)), inserted);
  if (!(await vscode.workspace.applyEdit(edit))) throw new EditRefused(`${basename(path)} could not be edited.`);
  return { path, version: versionOf(text), text: before };
}

/** The next edit may be made in this file's editor, so it waits until that has caught up with the disk. */
export async function caughtUp({ path, after }: Write): Promise<void> {
  if (after) return reloaded(path, decodeText(after.bytes));
  const tabs = vscode.window.tabGroups.all.flatMap(group => group.tabs);
  await vscode.window.tabGroups.close(
    tabs.filter(({ input }) => input instanceof vscode.TabInputText && isAt(input.uri, path)),
    true,
  );
}

function reloaded(path: string, text: string): Promise<void> {
  const isCurrent = () => versionOf(openDocument(path)?.getText() ?? text) === versionOf(text);
  if (isCurrent() || openDocument(path)?.isDirty) return Promise.resolve();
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
