import * as vscode from 'vscode';
import type { HookRow } from '../../protocol/editor-view';
import { reveal } from '../reveal';
import type { Services } from '../services';
import { HooksView } from './view';

export function register(services: Services): void {
  const view = new HooksView(services);

  /** The commands of a row's context menu, which get the row's `data-vscode-context`. */
  const onRow: Record<string, (row: HookRow) => unknown> = {
    run: ({ id }) => view.receive({ type: 'run', id }),
    tryOnHistory: ({ id }) => view.runCommand('tryOnHistory', id),
    verifyStop: ({ id }) => view.runCommand('verifyStop', id),
    edit: ({ id }) => view.openForm({ id }),
    duplicate: ({ id }) => view.openForm({ id, mode: 'copy' }),
    editMatcher: ({ id }) => view.openForm({ id, mode: 'matcher' }),
    switchOff: ({ id }) => view.edit({ kind: 'switchOff', id }),
    switchOn: ({ id }) => view.edit({ kind: 'switchOn', id }),
    moveUp: ({ id }) => view.edit({ kind: 'shift', id, by: -1 }),
    moveDown: ({ id }) => view.edit({ kind: 'shift', id, by: 1 }),
    openDefinition: ({ file, line }) => reveal(file, line),
    openScript: ({ script }) => script && reveal(script),
    delete: ({ id }) => view.edit({ kind: 'delete', id }),
  };

  services.context.subscriptions.push(
    vscode.window.registerWebviewViewProvider('hookwright.hooks', view, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.commands.registerCommand('hookwright.addHook', () => view.openForm({})),
    vscode.commands.registerCommand('hookwright.undoEdit', () => view.receive({ type: 'undo' })),
    vscode.commands.registerCommand('hookwright.toggleAllHooks', () => view.toggleAll()),
    ...Object.entries(onRow).map(([name, act]) =>
      vscode.commands.registerCommand(`hookwright.row.${name}`, (context?: { hookId?: string }) => {
        const row = view.row(context?.hookId);
        return row && act(row);
      }),
    ),
  );
}
