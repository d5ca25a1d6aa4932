import { basename } from 'node:path';
import * as vscode from 'vscode';
import { CASES_FOLDER, type SoundCase } from '../../../core/running/cases/case-file';
import { KNOWN_GAP } from '../../../core/running/cases/judge';
import { stepTitle } from '../../../core/running/cases/judge-steps';
import { withFolders } from '../../../core/running/cases/placeholders';
import { eventOfStep, type Step } from '../../../core/running/cases/step';
import { eventsWithHooks, inputOfStep } from '../../../core/running/cases/step-inputs';
import { masked } from '../../../core/secrets';
import { absolutePath, pathOfUri } from '../../../node/files/paths';
import { tryRegex } from '../../../node/regex';
import type { RunTarget } from '../../../protocol/requests';
import { openFolders, projectTag, requireFolder } from '../../project/projects';
import { caseFilesOf } from '../../project/unsaved';
import { placesIn } from '../../running/run-host';
import type { Services } from '../../services';
import { pickOne } from '../../workbench/questions';
import { plain } from '../../workbench/quick-pick';
import type { ListedCase, Profile } from './run-cases';

type ChosenCase = ListedCase & { step?: number };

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
        const steps = 'case' in found ? stepItems(controller, item, found) : [];
        item.children.replace(steps);
        parent.children.add(item);
        this.cases.set(item.id, { item, steps, found, project, unsavedIn });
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

  /** The case of an item, with the item's place among its steps if it is one. */
  listed(item: vscode.TestItem | undefined): ChosenCase | undefined {
    const owner = this.cases.get(item?.parent?.id ?? '');
    return owner
      ? { ...owner, step: owner.steps.findIndex(({ id }) => id === item?.id) }
      : this.cases.get(item?.id ?? '');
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
      this.run(request, 'confirm'),
    );
    const coverage = controller.createRunProfile(
      'Coverage',
      vscode.TestRunProfileKind.Coverage,
      request => this.run(request, 'coverage'),
      true,
    );
    coverage.loadDetailedCoverage = async (_run, file) => (await import('./coverage')).detailsOf(file);
    return controller;
  }

  private async run(request: vscode.TestRunRequest, profile: Profile = 'run'): Promise<void> {
    // The watcher may have missed a change.
    this.refresh();
    const run = this.controller?.createTestRun(request);
    if (!run) return;
    const isIn = (items: readonly vscode.TestItem[] | undefined, item: vscode.TestItem) =>
      items?.some(({ id }) => id === item.id || id === item.parent?.id);
    const chosen = [...this.cases.values()].filter(
      // A step rests on those before it, so its whole case runs.
      ({ item, steps }) =>
        (!request.include || [item, ...steps].some(one => isIn(request.include, one))) && !isIn(request.exclude, item),
    );
    try {
      await (await import('./run-cases')).runCases(this.services, chosen, run, profile);
    } catch (error) {
      (await import('../../workbench/errors')).showError(error);
    } finally {
      run.end();
    }
  }
}

function stepItems(controller: vscode.TestController, { id, uri }: vscode.TestItem, found: SoundCase) {
  return masked(found.case.steps ?? []).map((step, index) => {
    const item = controller.createTestItem(`${id}\n${index}`, plain(stepTitle(step, index)), uri);
    const line = (found.stepLines?.[index] ?? 1) - 1;
    item.range = new vscode.Range(line, 0, line, 0);
    item.description = step.session;
    return item;
  });
}

/** Starts a probe from the call of a saved case. */
export function probeCase(services: Services, listed: ChosenCase | undefined): unknown {
  if (!listed) return vscode.window.showInformationMessage('A probe starts from one call. Choose a case in this file.');
  const { found, project } = listed;
  if ('fault' in found) return vscode.window.showWarningMessage(found.fault);
  const places = placesIn(services, project);
  const made = withFolders(found.case, places);
  const step = made.steps?.at(listed.step ?? -1);
  const event = step ? eventOfStep(step) : made.event;
  const [input, cwd] = [step ? inputOfStep(step, event) : made.input, step?.cwd ?? made.cwd];
  const target: RunTarget = {
    event,
    project,
    file: sourceOf(services, found, project),
    input: { cwd: absolutePath(places.project, cwd ?? ''), ...input },
  };
  return vscode.commands.executeCommand('hookwright.probe', target);
}

/** The run view shows one event, and a tool call may meet hooks on two. */
async function eventToTrace(services: Services, step: Step, project: string, file?: string) {
  const configuration = await services.projects.reload(project, file);
  const events = eventsWithHooks(step, configuration, placesIn(services, project), tryRegex);
  if (events.length < 2) return events[0] ?? eventOfStep(step);
  const items = events.map(label => ({ label }));
  return (await pickOne(items, { placeHolder: 'Which event of this step?' }))?.label;
}

/** Opens a saved case in the run view, traced. Of one with steps, that is the chosen step, or else the last. */
export async function traceCase(services: Services, listed: ChosenCase | undefined): Promise<unknown> {
  if (!listed?.item.uri)
    return vscode.window.showInformationMessage('A trace is of one run. Choose a case in this file.');
  const { found, project } = listed;
  if ('fault' in found) return vscode.window.showWarningMessage(found.fault);
  const file = sourceOf(services, found, project);
  const { steps, input = {} } = found.case;
  const index = steps && (listed.step ?? steps.length - 1);
  const step = steps?.[index ?? 0];
  const event = step ? await eventToTrace(services, step, project, file) : found.case.event;
  if (!event) return undefined;
  const target: RunTarget = {
    event,
    project,
    file,
    input: step ? inputOfStep(step, event) : input,
    case: { path: pathOfUri(listed.item.uri), name: found.name, line: found.line, step: index },
    trace: true,
  };
  return vscode.commands.executeCommand('hookwright.runEvent', target);
}

/** The file of hooks that a case names last. */
function sourceOf(services: Services, found: SoundCase, project: string): string | undefined {
  const { sources } = withFolders(found.case, { ...placesIn(services, project), project });
  const file = sources?.findLast(source => source !== 'user');
  return file && absolutePath(project, file);
}
