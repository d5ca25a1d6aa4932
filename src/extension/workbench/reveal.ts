import * as vscode from 'vscode';
import { samePath } from '../../core/paths';
import { pathOfUri } from '../../node/files/paths';

/** Opens a file at a line, counted from 1, in the editor that already shows it if there is one. */
export async function reveal(file: string, line = 1, otherwise = vscode.ViewColumn.One): Promise<void> {
  const uri = vscode.Uri.file(file);
  const viewColumn = vscode.window.visibleTextEditors.find(({ document }) =>
    samePath(pathOfUri(document.uri), file),
  )?.viewColumn;
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uri, { selection, viewColumn: viewColumn ?? otherwise });
}
