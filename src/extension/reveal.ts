import * as vscode from 'vscode';

/** Opens a file at a line, counted from 1, in the editor that already shows it if there is one. */
export async function reveal(file: string, line = 1, otherwise = vscode.ViewColumn.One): Promise<void> {
  const uri = vscode.Uri.file(file);
  const viewColumn = vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.fsPath === uri.fsPath,
  )?.viewColumn;
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(uri, { selection, viewColumn: viewColumn ?? otherwise });
}
