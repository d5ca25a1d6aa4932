import { delimiter } from 'node:path';
import * as vscode from 'vscode';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';

/** Last on the PATH, so that a copy which the person installed wins. */
function offerInTerminals(context: vscode.ExtensionContext): void {
  const variables = context.environmentVariableCollection;
  if (!vscode.workspace.getConfiguration('hookwright').get<boolean>('terminalCommand')) return variables.clear();
  variables.description = 'Adds the `hookwright` command.';
  // A login shell may set PATH anew, and shell integration comes after that.
  const when = { applyAtProcessCreation: true, applyAtShellIntegration: true };
  variables.append('PATH', `${delimiter}${context.asAbsolutePath('bin')}`, when);
}

export function register(services: Services): void {
  const { context } = services;
  offerInTerminals(context);
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(change => {
      if (change.affectsConfiguration('hookwright.terminalCommand')) offerInTerminals(context);
    }),
  );
  registerCommands(services, {
    'hookwright.setUpForClaude': async () => (await import('./set-up')).setUpForClaude(services),
  });
}
