import { join } from 'node:path';
import * as vscode from 'vscode';
import { installedAs, installedText } from '../../../core/editing/recipes/install';
import type { Blueprint } from '../../../core/editing/recipes/recipe';
import { versionOf } from '../../../core/editing/sidebar/intent';
import { isInside } from '../../../core/paths';
import { CASES_FOLDER } from '../../../core/running/cases/case-file';
import { projectFacts } from '../../../node/files/project-facts';
import { prepareRecipe, whyNotInstall } from '../../../node/recipes/prepare';
import { hookTarget } from '../../../protocol/requests';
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
}

/** Shows the changes, and makes them if the person agrees. False when nothing was written. */
export async function install(
  services: Services,
  project: string,
  blueprint: Blueprint,
  { title, caution, goesBack }: Offer,
): Promise<boolean> {
  const { projects, machine, context } = services;
  if (!(await canInstall(services, project, blueprint))) return false;
  const configuration = await projects.reload(project);
  const { draft, newFiles, warnings } = prepareRecipe(blueprint, configuration, machine, context.extensionPath);
  const planHook = () => projects.planEdit(project, { kind: 'save', draft });
  const planned = await planHook();
  if ('refused' in planned) {
    void vscode.window.showErrorMessage(planned.refused);
    return false;
  }

  const tag = projectTag(project);
  const named = tag ? `${title} (${tag})` : title;
  const created = newFiles.map(file => ({ ...file, version: versionOf('') }));
  const notes = [...warnings, ...(caution ? [caution] : [])];
  const action = warnings.length > 0 ? 'Install Anyway' : 'Install';
  if (!(await confirmWrites(named, action, [...planned.writes, ...created], notes, goesBack))) return false;

  // Hooks may have been switched, or a program installed, while the preview was open.
  const latest = await projects.reload(project);
  const done = installedText(named, prepareRecipe(blueprint, latest, machine, context.extensionPath).warnings);
  const planAgain = async () => {
    const current = await projects.reload(project);
    const { why } = whyNotInstall(blueprint, current, machine) ?? {};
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
  const { hooks } = await services.projects.reload(project);
  const hook = installedAs(blueprint, hooks, projectFacts(project));
  if (!hook) return void vscode.window.showInformationMessage('This recipe has been removed, so nothing was run.');
  const target = { ...hookTarget(hook), project };
  if (next === 'Run It') await vscode.commands.executeCommand('hookwright.runHook', target);
  else await vscode.commands.executeCommand('hookwright.runCases', cases);
}
