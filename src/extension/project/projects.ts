import { basename } from 'node:path';
import * as vscode from 'vscode';
import { projectsFor } from '../../node/files/locations';
import { pathOfUri } from '../../node/files/paths';
import type { Machine } from '../../node/machine';

export function openFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? [])
    .filter(({ uri }) => uri.scheme === 'file')
    .map(({ uri }) => pathOfUri(uri));
}

/** The project that a file belongs to. The person chooses when it could be any of several. */
export async function chooseProject(machine: Machine, file = machine.configDir): Promise<string | undefined> {
  const projects = projectsFor(file, openFolders(), machine);
  if (projects.length === 1) return projects[0];
  const items = projects.map(project => ({ label: basename(project), description: project }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'In which project?' }))?.description;
}
