import * as vscode from 'vscode';
import type { CaseSeed } from '../../core/cases/new-case';
import type { Services } from '../services';
import { CaseExplorer } from './explorer';

export function register(services: Services): void {
  const explorer = new CaseExplorer(services);

  async function save(seed: CaseSeed) {
    const path = await (await import('./save-case')).saveCase(services, seed);
    if (!path) return;
    explorer.refresh();
    if (await vscode.window.showInformationMessage('The case is saved. "hookwright test" runs it in CI.', 'Run Cases'))
      await explorer.runFile(path);
  }

  services.context.subscriptions.push(
    explorer,
    vscode.commands.registerCommand('hookwright.runCases', (path?: unknown) =>
      explorer.runFile(typeof path === 'string' ? path : undefined),
    ),
    vscode.commands.registerCommand('hookwright.saveCase', (seed: CaseSeed) =>
      save(seed).catch((error: unknown) => vscode.window.showErrorMessage((error as Error).message)),
    ),
  );
}
