import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { JsonObject } from '../../../core/spec/shape';
import { pathOfUri } from '../../../node/files/paths';
import { storageFolder } from '../../running/run-host';

/** package.json binds the payload schema to this name. */
const SUFFIX = '.hook-input.json';

interface Listener {
  onEdit(event: string, text: string): void;
  onClose(event: string): void;
}

const textOf = (document: vscode.TextDocument) => document.getText().replaceAll('\r\n', '\n');
const uriOf = ({ input }: vscode.Tab) => (input instanceof vscode.TabInputText ? input.uri : undefined);

/** The input as JSON in a real editor, one tab for each event. A tab outlives the run that opened it. */
export class InputTabs {
  /** By event, the text that was last put in its tab or run from it. */
  private readonly used = new Map<string, string>();
  /** The text of our own edit, whose echo is no typing. */
  private writing?: string;
  private readonly folder: string;
  private queue = Promise.resolve();

  constructor(context: vscode.ExtensionContext, listener: Listener) {
    this.folder = storageFolder(context, 'input');
    context.subscriptions.push(
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        const event = this.eventOf(document.uri);
        if (!event || contentChanges.length === 0 || !this.hasTab(event)) return;
        if (textOf(document) !== this.writing) listener.onEdit(event, textOf(document));
      }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        for (const event of closed.map(tab => this.eventOf(uriOf(tab))))
          if (event && !this.hasTab(event)) listener.onClose(event);
      }),
    );
  }

  /** The tab that has the focus, if it is one of these. */
  get active(): { event: string; text: string } | undefined {
    const document = vscode.window.activeTextEditor?.document;
    const event = this.eventOf(document?.uri);
    return document && event ? { event, text: textOf(document) } : undefined;
  }

  isInput(tab: vscode.Tab): boolean {
    return this.eventOf(uriOf(tab)) !== undefined;
  }

  /** What was typed in the event's tab and has not been run. */
  unusedText(event: string): string | undefined {
    const document = this.documentInTab(event);
    return document && textOf(document) !== this.used.get(event) ? textOf(document) : undefined;
  }

  /** Saves too, so that closing the tab asks nothing. */
  markUsed(event: string): void {
    const document = this.documentInTab(event);
    if (!document) return;
    this.used.set(event, textOf(document));
    if (document.isDirty) void document.save();
  }

  async show(event: string, payload: JsonObject, viewColumn: vscode.ViewColumn): Promise<void> {
    const uri = this.uriFor(event);
    const isInStep = this.documentInTab(event) && this.used.has(event);
    if (!this.document(event)) await vscode.workspace.fs.writeFile(uri, new Uint8Array());
    const document = await vscode.workspace.openTextDocument(uri);
    if (!isInStep) await this.write(event, document, payload);
    await vscode.window.showTextDocument(document, { viewColumn, preview: false });
  }

  /** Keeps an open tab in step with the view's fields. */
  async update(event: string, payload: JsonObject): Promise<void> {
    const document = this.documentInTab(event);
    if (document) await this.write(event, document, payload);
  }

  private write(event: string, document: vscode.TextDocument, payload: JsonObject): Promise<void> {
    const text = `${JSON.stringify(payload, null, 2)}\n`;
    return (this.queue = this.queue.then(async () => {
      if (document.isClosed) return;
      const edit = new vscode.WorkspaceEdit();
      edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
      this.writing = text;
      if (await vscode.workspace.applyEdit(edit)) this.used.set(event, text);
      this.writing = undefined;
      await document.save();
    }));
  }

  private uriFor(event: string): vscode.Uri {
    return vscode.Uri.file(join(this.folder, event + SUFFIX));
  }

  private eventOf(uri?: vscode.Uri): string | undefined {
    const event = uri && basename(pathOfUri(uri), SUFFIX);
    return event && pathOfUri(this.uriFor(event)) === pathOfUri(uri) ? event : undefined;
  }

  private hasTab(event: string): boolean {
    return vscode.window.tabGroups.all.some(({ tabs }) => tabs.some(tab => this.eventOf(uriOf(tab)) === event));
  }

  private document(event: string): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => this.eventOf(uri) === event);
  }

  /** A document stays open for a while after its tab is closed. */
  private documentInTab(event: string): vscode.TextDocument | undefined {
    return this.hasTab(event) ? this.document(event) : undefined;
  }
}
