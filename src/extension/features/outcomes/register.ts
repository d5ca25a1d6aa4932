import * as vscode from 'vscode';
import type { RunTarget } from '../../../protocol/requests';
import { afterActivation, lazily } from '../../workbench/lazily';
import type { Services } from '../../services';
import { resultLenses } from './result-lenses';

export function register(services: Services): void {
  const feed = lazily(services, async () => new (await import('./feed')).Feed(services));
  const status = lazily(
    services,
    async () => new (await import('./status-item')).StatusItem(await feed(), services.context.workspaceState),
  );
  const calls = lazily(services, async () => new (await import('./calls-view')).CallsView(services, await feed()));
  const cost = lazily(services, async () => new (await import('./cost-view')).CostView(services, await feed()));
  const view = lazily(
    services,
    async () =>
      new (await import('./view')).OutcomesView(services, await feed(), await status(), await calls(), await cost()),
  );
  afterActivation(services, status);

  services.context.subscriptions.push(
    resultLenses(services),
    vscode.window.registerWebviewViewProvider(
      'hookwright.outcomes',
      { resolveWebviewView: async panel => (await view()).resolveWebviewView(panel) },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
    vscode.commands.registerCommand('hookwright.showOutcomes', () =>
      vscode.commands.executeCommand('hookwright.outcomes.focus'),
    ),
    vscode.commands.registerCommand('hookwright.showCalls', async () => (await calls()).open()),
    vscode.commands.registerCommand('hookwright.whyNotFired', async (target?: RunTarget) =>
      (await import('./why-not-fired')).whyNotFired(services, await calls(), target),
    ),
    vscode.commands.registerCommand('hookwright.tryOnHistory', async (target?: RunTarget) =>
      (await import('./try-on-history')).tryOnHistory(services, target),
    ),
  );
}
