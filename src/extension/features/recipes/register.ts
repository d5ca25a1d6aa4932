import * as vscode from 'vscode';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';

async function offerToOpenFolder(): Promise<void> {
  const message = 'Open a folder first: a recipe is installed into a project.';
  if (await vscode.window.showInformationMessage(message, 'Open Folder'))
    await vscode.commands.executeCommand('vscode.openFolder');
}

export function register(services: Services): void {
  const inProject = (work: (project: string) => Promise<void>) => async (given?: unknown) => {
    if (openFolders().length === 0) return offerToOpenFolder();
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
