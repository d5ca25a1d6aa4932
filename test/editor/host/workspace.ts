import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

/** Shows a file of the demo project, first writing it if `text` is given. */
export async function openInProject(name, text?) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  if (text !== undefined) await vscode.workspace.fs.writeFile(uri, Buffer.from(text));
  return (await vscode.window.showTextDocument(uri)).document;
}

/** Repeats a check until it passes: the language server answers in its own time. */
export async function eventually(check) {
  for (const end = Date.now() + 20_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
