import * as vscode from 'vscode';
import type { HookRow } from '../../../protocol/sidebar-view';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';
import { lazily } from '../../workbench/lazily';
import { reveal } from '../../workbench/reveal';
import type { HooksView, NewGuardrail } from './view';

/** The ids of a row's hook, and of those shown above and below it. */
interface RowContext {
  hookId?: string;
  hookUp?: string;
  hookDown?: string;
}

export function register(services: Services): void {
  const hooksView = lazily(services, async () => new (await import('./view')).HooksView(services));

  /** The commands of a row's context menu, which get the row's `data-vscode-context`. */
  const onRow: Record<string, (row: HookRow, view: HooksView, context: RowContext) => unknown> = {
    run: ({ id }, view) => view.receive({ type: 'run', id }),
    tryOnHistory: ({ id }, view) => view.runCommand('tryOnHistory', id),
    probe: ({ id }, view) => view.runCommand('probe', id),
    whyNotFired: ({ id }, view) => view.runCommand('whyNotFired', id),
    verifyStop: ({ id }, view) => view.runCommand('verifyStop', id),
    edit: ({ id }, view) => view.openForm({ id }),
    duplicate: ({ id }, view) => view.openForm({ id, mode: 'copy' }),
    editMatcher: ({ id }, view) => view.openForm({ id, mode: 'matcher' }),
    switchOff: ({ id }, view) => view.edit({ kind: 'switchOff', id }),
    switchOn: ({ id }, view) => view.edit({ kind: 'switchOn', id }),
    moveUp: ({ id }, view, { hookUp }) => view.edit({ kind: 'shift', id, by: -1, past: hookUp }),
    moveDown: ({ id }, view, { hookDown }) => view.edit({ kind: 'shift', id, by: 1, past: hookDown }),
    openDefinition: ({ file, line }) => reveal(file, line),
    openScript: ({ script }) => script && reveal(script),
    delete: ({ id }, view) => view.edit({ kind: 'delete', id }),
  };

  services.context.subscriptions.push(
    vscode.window.registerWebviewViewProvider(
      'hookwright.hooks',
      { resolveWebviewView: async (view, context) => (await hooksView()).resolveWebviewView(view, context) },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
  );
  registerCommands(services, {
    'hookwright.addHook': async () => (await hooksView()).openForm({}),
    'hookwright.addGuardrail': async (given?: NewGuardrail) => (await hooksView()).addGuardrail(given),
    'hookwright.undoEdit': async () => (await hooksView()).receive({ type: 'undo' }),
    'hookwright.toggleAllHooks': async () => (await hooksView()).toggleAll(),
  });
  for (const [name, act] of Object.entries(onRow)) {
    const onItsRow = async (context: RowContext = {}) => {
      const view = await hooksView();
      const row = view.row(context.hookId);
      return row && act(row, view, context);
    };
    registerCommands(services, { [`hookwright.row.${name}`]: onItsRow });
  }
}
