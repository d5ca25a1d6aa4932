import { join } from 'node:path';
import * as vscode from 'vscode';
import type { JsonObject } from '../../core/spec/shape';

/** The input as a JSON file in a real editor. package.json binds the payload schema to its name. */
export class InputDocument implements vscode.Disposable {
  private document?: vscode.TextDocument;
  private written?: string;
  private writing = Promise.resolve();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly folder: string,
    onEdit: (text: string) => void,
  ) {
    this.listener = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document !== this.document || contentChanges.length === 0) return;
      const text = document.getText().replaceAll('\r\n', '\n');
      if (text !== this.written) onEdit(text);
      this.written = undefined;
    });
  }

  async show(event: string, payload: JsonObject, keepText: boolean): Promise<void> {
    const uri = vscode.Uri.file(join(this.folder, `${event}.hook-input.json`));
    const isOpen = vscode.workspace.textDocuments.some(document => document.uri.fsPath === uri.fsPath);
    if (!isOpen) await vscode.workspace.fs.writeFile(uri, new Uint8Array());
    this.document = await vscode.workspace.openTextDocument(uri);
    if (!keepText || !isOpen) await this.update(payload);
    await vscode.window.showTextDocument(this.document, { viewColumn: vscode.ViewColumn.One, preview: false });
  }

  /** Keeps an open document in step with the view's fields. */
  update(payload: JsonObject): Promise<void> {
    return (this.writing = this.writing.then(async () => {
      const { document } = this;
      if (!document || document.isClosed) return;
      this.written = `${JSON.stringify(payload, null, 2)}\n`;
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), this.written);
      await vscode.workspace.applyEdit(edit);
      await this.save();
    }));
  }

  /** So that closing its tab asks nothing. */
  async save(): Promise<void> {
    if (this.document?.isDirty) await this.document.save();
  }

  dispose(): void {
    this.listener.dispose();
  }
}
