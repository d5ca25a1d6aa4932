import * as vscode from 'vscode';
import { chooseProject, openFolders } from '../projects';
import type { Services } from '../services';

export function register(services: Services): void {
  const inProject = (work: (project: string) => Promise<void>) => async (given?: unknown) => {
    if (openFolders().length === 0)
      return vscode.window.showInformationMessage('Open a folder first: a recipe is installed into a project.');
    const project = typeof given === 'string' ? given : await chooseProject(services.machine);
    return project && work(project).catch((error: unknown) => vscode.window.showErrorMessage((error as Error).message));
  };

  services.context.subscriptions.push(
    vscode.commands.registerCommand(
      'hookwright.addRecipe',
      inProject(async project => (await import('./add-recipe')).addRecipe(services, project)),
    ),
    vscode.commands.registerCommand(
      'hookwright.buildStopGate',
      inProject(async project => (await import('./gate-builder')).buildGate(services, project)),
    ),
  );
}
