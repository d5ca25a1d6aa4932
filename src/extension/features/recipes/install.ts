import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import { installedText } from '../../../core/editing/recipes/install';
import type { Blueprint } from '../../../core/editing/recipes/recipe';
import { versionOf } from '../../../core/editing/sidebar/intent';
import { isInside } from '../../../core/paths';
import { CASES_FOLDER } from '../../../core/running/cases/case-file';
import { prepareRecipe, prepareReplacement, presentHook, whyNotInstall } from '../../../node/recipes/prepare';
import type { OldGuard } from '../../../node/recipes/replace-guard';
import { hookTarget, type Planned } from '../../../protocol/requests';
import type { Notice } from '../../../protocol/sidebar-view';
import { projectTag } from '../../project/projects';
import type { Services } from '../../services';
import { tickStep } from '../../workbench/commands';
import { reveal } from '../../workbench/reveal';
import { confirmWrites } from '../../writing/preview-writes';
import { showNotice } from '../../writing/show-notice';

/** Says why not, when the recipe cannot be installed or is there already. */
export async function canInstall(
  { projects, machine }: Services,
  project: string,
  blueprint: Blueprint,
): Promise<boolean> {
  const configuration = await projects.reload(project);
  const { why, present } = whyNotInstall(blueprint, configuration, machine) ?? {};
  if (!why) return true;
  if (!present) void vscode.window.showErrorMessage(`${why} Then restart VS Code.`);
  else
    void vscode.window
      .showInformationMessage(why, 'Show')
      .then(show => show && reveal(present.source.path, present.line));
  return false;
}

interface Offer {
  title: string;
  caution?: string;
  /** The caller goes back to what the person typed, if this is not installed. */
  goesBack: boolean;
  replaces?: OldGuard;
}

/** Shows the changes, and makes them if the person agrees. False when nothing was written. */
export async function install(
  services: Services,
  project: string,
  blueprint: Blueprint,
  { title, caution, goesBack, replaces }: Offer,
): Promise<boolean> {
  const { projects, machine, context } = services;
  if (!replaces && !(await canInstall(services, project, blueprint))) return false;
  const prepare = async () => {
    const configuration = await projects.reload(project);
    return replaces
      ? prepareReplacement(blueprint, replaces, configuration, context.extensionPath)
      : prepareRecipe(blueprint, configuration, machine, context.extensionPath);
  };
  const { intent, files, warnings } = await prepare();
  const planHook = async (): Promise<Planned> =>
    intent ? projects.planEdit(project, intent) : { writes: [], bounds: { project } };
  const planned = await planHook();
  if ('refused' in planned) {
    void vscode.window.showErrorMessage(planned.refused);
    return false;
  }

  const tag = projectTag(project);
  const named = tag ? `${title} (${tag})` : title;
  const created = files.map(({ path, text, seen }) => ({ path, text, version: versionOf(seen) }));
  const replacing = replaces && `A guardrail with the same answers takes the place of ${basename(replaces.script)}.`;
  const notes = [...warnings, ...[replacing, caution].flatMap(note => note ?? [])];
  const action = `${replaces ? 'Replace' : 'Install'}${warnings.length > 0 ? ' Anyway' : ''}`;
  if (!(await confirmWrites(named, action, [...planned.writes, ...created], notes, goesBack))) return false;

  // Hooks may have been switched, or a program installed, while the preview was open.
  const done = installedText(named, (await prepare()).warnings);
  const planAgain = async () => {
    const current = await projects.reload(project);
    const why = !replaces && whyNotInstall(blueprint, current, machine)?.why;
    const again = why ? { refused: why } : await planHook();
    return 'refused' in again ? again : { ...again, writes: [...created, ...again.writes] };
  };
  const notice = await (await services.writer()).apply(planAgain, done);
  if (!notice.failed) tickStep('recipe');
  const cases = created.find(({ path }) => isInside(join(project, CASES_FOLDER), path))?.path;
  void offerToRun(services, project, blueprint, notice, cases);
  return !notice.failed;
}

async function offerToRun(services: Services, project: string, blueprint: Blueprint, notice: Notice, cases?: string) {
  const next = await showNotice(services, notice, 'Run It', 'Run Its Cases');
  if (!next) return;
  const hook = presentHook(blueprint, await services.projects.reload(project));
  if (!hook) return void vscode.window.showInformationMessage('This recipe has been removed, so nothing was run.');
  const target = { ...hookTarget(hook), project };
  if (next === 'Run It') await vscode.commands.executeCommand('hookwright.runHook', target);
  else await vscode.commands.executeCommand('hookwright.runCases', cases);
}
