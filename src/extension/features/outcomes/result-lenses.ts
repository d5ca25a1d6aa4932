import * as vscode from 'vscode';
import { projectsFor } from '../../../node/files/locations';
import { pathOfUri } from '../../../node/files/paths';
import { RESULTS } from '../../../protocol/results';
import { openFolders } from '../../project/projects';
import type { Services } from '../../services';

/** Puts each hook's last result beside its "Run with sample input". */
export function resultLenses({ server, results, machine }: Services): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(server.selector, {
    // A script may change while the file that holds its hook does not.
    onDidChangeCodeLenses: listener =>
      vscode.Disposable.from(
        results.onDidChange(listener),
        server.onDidChange(() => listener()),
      ),
    async provideCodeLenses(document) {
      const path = pathOfUri(document.uri);
      const [project] = projectsFor(path, openFolders(), machine);
      if (!project || !results.concern(path)) return [];
      const { hooks } = await server.request('hookwright/configuration', { project, also: [path] });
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
