import * as vscode from 'vscode';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';

/** Opening a folder closes every tab. A walkthrough that is left to open it comes back in the new window. */
async function offerToOpenFolder(inWalkthrough: boolean): Promise<{ openFolder?: vscode.Uri } | undefined> {
  const message = 'Open a folder first: a recipe is installed into a project.';
  if (!(await vscode.window.showInformationMessage(message, 'Open Folder'))) return undefined;
  if (!inWalkthrough) return vscode.commands.executeCommand('vscode.openFolder');
  const picked = await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true });
  return { openFolder: picked?.[0] };
}

export function register(services: Services): void {
  /** `given` is a project, or true from the walkthrough. */
  const inProject = (work: (project: string) => Promise<void>) => async (given?: unknown) => {
    if (openFolders().length === 0) return offerToOpenFolder(given === true);
    const project = typeof given === 'string' ? given : await chooseProject(services.machine);
    return project && work(project);
  };

  registerCommands(services, {
    'hookwright.addRecipe': inProject(async project => (await import('./add-recipe')).addRecipe(services, project)),
    'hookwright.buildStopGate': inProject(async project =>
      (await import('./gate-builder')).buildGate(services, project),
    ),
  });
}
