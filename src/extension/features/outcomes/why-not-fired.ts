import * as vscode from 'vscode';
import { lifecyclePosition } from '../../../core/spec/events';
import type { RunTarget } from '../../../protocol/requests';
import { hookItem } from '../../workbench/hook-item';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import type { CallsView } from './calls-view';

async function pickHook({ server }: Services, project: string): Promise<string | undefined> {
  const { hooks, ignoredFiles } = await server.request('hookwright/configuration', { project });
  if (hooks.length === 0)
    return void vscode.window.showInformationMessage(ignoredFiles[0]?.why ?? 'This project has no hooks yet.');
  const items = hooks
    .toSorted((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event))
    .map(hook => ({ ...hookItem(hook), hookId: hook.id }));
  const options = { placeHolder: 'Which hook did not fire?', matchOnDescription: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.hookId;
}

/** Opens the calls, as one hook saw them. */
export async function whyNotFired(services: Services, view: CallsView, given?: RunTarget): Promise<void> {
  if (openFolders().length === 0)
    return void vscode.window.showInformationMessage('Open a folder to see the calls of its sessions.');
  const project = given?.project ?? (await chooseProject(services.machine, given?.file));
  const hookId = project && (given?.hookId ?? (await pickHook(services, project)));
  if (project && hookId) await view.open({ project, hookId });
}
