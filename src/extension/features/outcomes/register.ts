import * as vscode from 'vscode';
import { projectsFor } from '../../../node/files/locations';
import { pathOfUri } from '../../../node/files/paths';
import type { RunTarget } from '../../../protocol/requests';
import { RESULTS } from '../../../protocol/results';
import { openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';
import { afterActivation, lazily } from '../../workbench/lazily';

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
  );
  registerCommands(services, {
    'hookwright.showOutcomes': async () => (await view()).open(),
    'hookwright.showCalls': async () => (await calls()).open(),
    'hookwright.whyNotFired': async (target?: RunTarget) =>
      (await import('./calls-view')).whyNotFired(services, await calls(), target),
    'hookwright.tryOnHistory': async (target?: RunTarget) =>
      (await import('./try-on-history')).tryOnHistory(services, target),
  });
}

/** Puts each hook's last result beside its "Run with sample input". */
function resultLenses({ server, projects, results, machine }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(server.selector, {
    // A script may change while the file that holds its hook does not.
    onDidChangeCodeLenses: listener =>
      vscode.Disposable.from(
        results.onDidChange(listener),
        projects.onDidChange(() => listener()),
      ),
    async provideCodeLenses(document) {
      const path = pathOfUri(document.uri);
      const [project] = projectsFor(path, openFolders(), machine);
      if (!project || !results.concern(path)) return [];
      const { hooks } = await projects.configuration(project, path);
      const last = results.of(hooks);
      return hooks.flatMap(({ id, source, line }) => {
        if (!last[id] || source.path !== path || line > document.lineCount) return [];
        const { result, time, dryRun, stale } = last[id];
        const { icon, word } = RESULTS[result];
        const title = `$(${stale ? 'history' : icon})\u00a0${word}${dryRun ? ' in a dry run' : ''}${stale ? ', before an edit' : ''}`;
        const { end } = document.lineAt(line - 1).range;
        return new vscode.CodeLens(new vscode.Range(end, end), {
          title,
          tooltip: new Date(time).toLocaleString(),
          command: 'hookwright.showOutcomes',
        });
      });
    },
  });
}
