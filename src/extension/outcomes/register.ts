import * as vscode from 'vscode';
import type { RunTarget } from '../../protocol/requests';
import type { Services } from '../services';
import { Feed } from './feed';
import { resultLenses } from './result-lenses';
import { StatusItem } from './status-item';
import { tryOnHistory } from './try-on-history';
import { OutcomesView } from './view';

export function register(services: Services): void {
  const feed = new Feed(services);
  const status = new StatusItem(feed);
  const view = new OutcomesView(services, feed, () => status.markSeen());

  services.context.subscriptions.push(
    feed,
    status,
    resultLenses(services),
    vscode.window.registerWebviewViewProvider('hookwright.outcomes', view, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.commands.registerCommand('hookwright.showOutcomes', () =>
      vscode.commands.executeCommand('hookwright.outcomes.focus'),
    ),
    vscode.commands.registerCommand('hookwright.tryOnHistory', (target?: RunTarget) => tryOnHistory(services, target)),
  );
}
