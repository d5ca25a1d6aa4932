import { join } from 'node:path';
import * as vscode from 'vscode';
import { CASES_FOLDER } from '../../core/cases/case-file';
import { sourceLabel } from '../../core/config/source';
import { versionOf } from '../../core/sidebar/intent';
import { installationOf, installedAs } from '../../core/recipes/install';
import type { Blueprint } from '../../core/recipes/recipe';
import { projectFacts } from '../../node/files/project-facts';
import { readContent } from '../../node/files/read-content';
import { onPath } from '../../node/programs';
import { confirmWrites } from '../preview-writes';
import { reveal } from '../reveal';
import type { Services } from '../services';
import { showNotice } from '../show-notice';

export const templateOf = ({ context }: Services, { script }: Blueprint): string =>
  (script && readContent(context.asAbsolutePath(`recipes/${script.template}.mjs`))?.text) ?? '';

/** Says why not, when the recipe cannot be installed or is there already. */
export async function canInstall(
  { server, machine }: Services,
  project: string,
  blueprint: Blueprint,
): Promise<boolean> {
  if (blueprint.script && !onPath('node', machine.env)) {
    void vscode.window.showErrorMessage(
      'This recipe is a Node script, and "node" is not on PATH. Install Node 20 or later, and restart VS Code.',
    );
    return false;
  }
  const present = installedAs(blueprint, (await server.request('hookwright/configuration', { project })).hooks);
  if (!present) return true;
  const where =
    present.source.format === 'switched-off' ? 'switched off' : `in the ${sourceLabel(present.source)} settings`;
  void vscode.window
    .showInformationMessage(`This recipe is already here, ${where}.`, 'Show')
    .then(show => show && reveal(present.source.path, present.line));
  return false;
}

export async function install(
  services: Services,
  project: string,
  title: string,
  blueprint: Blueprint,
  notes: string[],
): Promise<void> {
  const { server } = services;
  const { settings, handler, files } = installationOf(
    blueprint,
    templateOf(services, blueprint),
    projectFacts(project),
  );
  const draft = { file: join(project, settings), event: blueprint.event, matcher: blueprint.matcher ?? '', handler };
  const { versions } = await server.request('hookwright/overview', { project });
  const planned = await server.request('hookwright/planEdit', {
    project,
    intent: { kind: 'save', draft },
    seen: versions,
  });
  if ('refused' in planned) return void vscode.window.showErrorMessage(planned.refused);

  const created = Object.entries(files).map(([path, text]) => ({
    path: join(project, path),
    version: versionOf(''),
    text,
  }));
  if (!(await confirmWrites(title, 'Install', [...planned.writes, ...created], notes))) return;
  // The settings go last: a guard that fails closed must never be without its script.
  const writes = [...created, ...planned.writes];
  const notice = await (await services.writer()).apply(() => ({ ...planned, writes }), `Installed: ${title}.`);

  const cases = created.find(({ path }) => path.startsWith(join(project, CASES_FOLDER)))?.path;
  void showNotice(services, notice, 'Run It', 'Run Its Cases').then(async next => {
    const hook = installedAs(blueprint, (await server.request('hookwright/configuration', { project })).hooks);
    if (next === 'Run It')
      await vscode.commands.executeCommand('hookwright.runHook', {
        project,
        event: blueprint.event,
        file: draft.file,
        hookId: hook?.id,
      });
    else if (next) await vscode.commands.executeCommand('hookwright.runCases', cases);
  });
}
