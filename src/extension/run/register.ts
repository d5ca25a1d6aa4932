import * as vscode from 'vscode';
import type { RunTarget } from '../../protocol/requests';
import { chooseProject } from '../projects';
import type { Services } from '../services';
import { RunPanel } from './panel';
import { pickEvent, pickHook, pickStopHook } from './pickers';

export function register(services: Services): void {
  const panel = new RunPanel(services);

  const runCommand =
    (pick: typeof pickHook, verify = false) =>
    async (given?: RunTarget) => {
      const project = given?.project ?? (await chooseProject(services.machine, given?.file));
      if (!project) return;
      const target = given?.event
        ? given
        : await pick(await services.server.request('hookwright/configuration', { project }));
      if (target) await panel.open({ ...target, project, verify });
    };

  services.context.subscriptions.push(
    panel,
    vscode.commands.registerCommand('hookwright.runHook', runCommand(pickHook)),
    vscode.commands.registerCommand('hookwright.runEvent', runCommand(pickEvent)),
    vscode.commands.registerCommand('hookwright.verifyStop', runCommand(pickStopHook, true)),
    vscode.commands.registerCommand('hookwright.runAgain', () => panel.runAgain()),
  );
}
