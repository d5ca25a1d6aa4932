import { basename } from 'node:path';
import * as vscode from 'vscode';
import { CASES_FOLDER, readCases } from '../../../core/running/cases/case-file';
import { KNOWN_GAP } from '../../../core/running/cases/judge';
import { withFolders } from '../../../core/running/cases/placeholders';
import { findCases } from '../../../node/cases/find-cases';
import { absolutePath, pathOfUri } from '../../../node/files/paths';
import type { RunTarget } from '../../../protocol/requests';
import { openFolders, projectTag, requireFolder } from '../../project/projects';
import { unsavedText } from '../../project/unsaved';
import { placesIn } from '../../running/run-host';
import type { Services } from '../../services';
import { plain } from '../../workbench/quick-pick';
import type { ListedCase } from './run-cases';

/** Saved cases in the Test Explorer. The controller is made with the first case, since it puts an icon on the activity bar. */
export class CaseExplorer implements vscode.Disposable {
  private controller?: vscode.TestController;
  private readonly cases = new Map<string, ListedCase>();
  private shown = '[]';
  private readonly listeners: vscode.Disposable;

  constructor(private readonly services: Services) {
    // A folder that comes or goes is reported alone, without the files in it.
    const watcher = vscode.workspace.createFileSystemWatcher(
      `**/{.claude,.claude/hookwright,${CASES_FOLDER},${CASES_FOLDER}/**}`,
    );
    const events = [
      watcher.onDidCreate,
      watcher.onDidChange,
      watcher.onDidDelete,
      vscode.workspace.onDidChangeWorkspaceFolders,
    ];
    this.listeners = vscode.Disposable.from(
      watcher,
      ...events.map(event => event(() => this.refresh())),
      // Closing a file drops its unsaved cases.
      vscode.workspace.onDidCloseTextDocument(
        ({ uri }) => this.controller?.items.get(pathOfUri(uri)) && this.refresh(),
      ),
    );
    this.refresh();
  }

  refresh(): void {
    const files = openFolders().flatMap(project => caseFilesOf(project));
    if (JSON.stringify(files) === this.shown) return;
    this.shown = JSON.stringify(files);
    const controller = (this.controller ??= this.createController());
    this.cases.clear();
    const items = files.map(({ project, path, name, cases, unsavedIn }) => {
      const uri = vscode.Uri.file(path);
      const parent = controller.createTestItem(path, name.replace(/\.json$/, ''), uri);
      parent.description = projectTag(project);
      for (const [index, found] of cases.entries()) {
        const id = `${path} ${found.name}`;
        const item = controller.createTestItem(this.cases.has(id) ? `${id} ${index}` : id, plain(found.name), uri);
        item.range = new vscode.Range(found.line - 1, 0, found.line - 1, 0);
        if ('case' in found && found.case.knownGap) item.description = KNOWN_GAP;
        parent.children.add(item);
        this.cases.set(item.id, { item, found, project, unsavedIn });
      }
      return parent;
    });
    controller.items.replace(items);
  }

  /** Runs the cases of one file, or all of them. */
  async runFile(path?: string): Promise<void> {
    this.refresh();
    if (!requireFolder('Cases are saved in a project. Open a folder first.')) return;
    if (this.cases.size === 0)
      return void vscode.window.showInformationMessage(
        'There are no saved cases yet. Run a hook and choose "Save as case", or add a recipe.',
      );
    const item = path && this.controller?.items.get(path);
    if (path && !item) return void vscode.window.showInformationMessage(`${basename(path)} holds no cases.`);
    await vscode.commands.executeCommand('workbench.view.testing.focus');
    await this.run(new vscode.TestRunRequest(item ? [item] : undefined));
  }

  listed(item: vscode.TestItem | undefined): ListedCase | undefined {
    return this.cases.get(item?.id ?? '');
  }

  dispose(): void {
    this.listeners.dispose();
    this.controller?.dispose();
  }

  private createController(): vscode.TestController {
    const controller = vscode.tests.createTestController('hookwright', 'Hook Cases');
    controller.refreshHandler = () => this.refresh();
    controller.createRunProfile('Run', vscode.TestRunProfileKind.Run, request => this.run(request), true);
    controller.createRunProfile('Confirm in Claude Code', vscode.TestRunProfileKind.Run, request =>
      this.run(request, true),
    );
    return controller;
  }

  private async run(request: vscode.TestRunRequest, inClaudeCode = false): Promise<void> {
    // The watcher may have missed a change.
    this.refresh();
    const run = this.controller?.createTestRun(request);
    if (!run) return;
    const isIn = (items: readonly vscode.TestItem[] | undefined, item: vscode.TestItem) =>
      items?.some(({ id }) => id === item.id || id === item.parent?.id);
    const chosen = [...this.cases.values()].filter(
      ({ item }) => (isIn(request.include, item) ?? true) && !isIn(request.exclude, item),
    );
    try {
      await (await import('./run-cases')).runCases(this.services, chosen, run, inClaudeCode);
    } catch (error) {
      (await import('../../workbench/errors')).showError(error);
    } finally {
      run.end();
    }
  }
}

/** As the editor holds them, saved or not. */
function caseFilesOf(project: string) {
  return findCases(project).map(file => {
    const text = unsavedText(file.path);
    if (text === undefined) return { ...file, project, unsavedIn: undefined };
    return { ...file, project, unsavedIn: file.path, cases: readCases(file.name, text) };
  });
}

/** Starts a probe from the call of a saved case. */
export function probeCase(services: Services, listed: ListedCase | undefined): unknown {
  if (!listed) return vscode.window.showInformationMessage('A probe starts from one call. Choose a case in this file.');
  const { found, project } = listed;
  if ('fault' in found) return vscode.window.showWarningMessage(found.fault);
  const { event, input, cwd, sources } = withFolders(found.case, placesIn(services, project));
  const file = sources?.findLast(source => source !== 'user');
  const target: RunTarget = {
    event,
    project,
    file: file && absolutePath(project, file),
    input: { cwd: absolutePath(project, cwd ?? ''), ...input },
  };
  return vscode.commands.executeCommand('hookwright.probe', target);
}
