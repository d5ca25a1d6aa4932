import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Warning } from '../../core/editing/recipes/recipe';
import { all } from '../../core/wording';
import { pathOfUri } from '../../node/files/paths';
import type { FileWrite } from '../../protocol/requests';
import { pickOne } from '../workbench/questions';
import { plain } from '../workbench/quick-pick';

const SCHEME = 'hookwright-preview';

const noteItem = (note: string | Warning): vscode.QuickPickItem =>
  typeof note === 'string'
    ? { label: `$(info) ${plain(note)}` }
    : { label: `$(warning) ${plain(note.problem)}`, detail: plain(note.detail) };

/** A name that an earlier file has too comes with its folder. */
const namesOf = (paths: string[]) =>
  paths.map((path, index) => {
    const isTaken = paths.slice(0, index).some(other => basename(other) === basename(path));
    return isTaken ? `${basename(dirname(path))}/${basename(path)}` : basename(path);
  });

/**
 * Shows what the writes would change, and asks. `notes` are for the person to weigh. `goesBack` says that a no
 * leads back to what they typed.
 */
export async function confirmWrites(
  title: string,
  action: string,
  writes: readonly Pick<FileWrite, 'path' | 'text'>[],
  notes: readonly (string | Warning)[] = [],
  goesBack = false,
): Promise<boolean> {
  const query = crypto.randomUUID();
  const previews = writes.map(({ path, text }) => ({
    file: vscode.Uri.file(path),
    after: vscode.Uri.file(path).with({ scheme: SCHEME, query }),
    text,
  }));
  const provider = vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: uri => previews.find(({ after }) => after.path === uri.path)?.text,
  });
  try {
    const changes = previews.map(({ file, after }) => [file, existsSync(pathOfUri(file)) ? file : undefined, after]);
    // The changes would take the place of a preview tab, such as the walkthrough, and they are soon closed again.
    if (vscode.window.tabGroups.activeTabGroup.activeTab?.isPreview)
      await vscode.commands.executeCommand('workbench.action.keepEditor');
    await vscode.commands.executeCommand('vscode.changes', title, changes);
    const confirm = {
      label: `$(check) ${action}`,
      detail: plain(`Writes ${all(namesOf(writes.map(({ path }) => path)))}, as shown below.`),
    };
    const cancel = { label: goesBack ? '$(arrow-left) Go Back' : '$(close) Cancel' };
    const items = [confirm, cancel, ...notes.map(noteItem)];
    for (;;) {
      const picked = await pickOne(items, { title });
      if (!picked || picked === confirm || picked === cancel) return picked === confirm;
    }
  } finally {
    const tabs = vscode.window.tabGroups.all
      .flatMap(group => group.tabs)
      .filter(tab => tab.label.startsWith(title) && !tab.isDirty);
    await vscode.window.tabGroups.close(tabs);
    provider.dispose();
  }
}
