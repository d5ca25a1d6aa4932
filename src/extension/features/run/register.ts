import * as vscode from 'vscode';
import type { RunTarget } from '../../../protocol/requests';
import { lazily } from '../../workbench/lazily';
import { chooseProject } from '../../project/projects';
import type { Services } from '../../services';
import { tickStep } from '../../workbench/walkthrough';

export function register(services: Services): void {
  const panel = lazily(services, async () => new (await import('./panel')).RunPanel(services));

  const runCommand = (picker: 'pickHook' | 'pickEvent' | 'pickStopHook') => async (given?: RunTarget) => {
    const project = given?.project ?? (await chooseProject(services.machine, given?.file));
    if (!project) return;
    const target = given?.event
      ? given
      : await (
          await import('./pickers')
        )[picker](await services.server.request('hookwright/configuration', { project }));
    if (target) await (await panel()).open({ ...target, project, verify: picker === 'pickStopHook' });
  };

  services.context.subscriptions.push(
    services.results.onDryRun(() => tickStep('run')),
    vscode.commands.registerCommand('hookwright.runHook', runCommand('pickHook')),
    vscode.commands.registerCommand('hookwright.runEvent', runCommand('pickEvent')),
    vscode.commands.registerCommand('hookwright.verifyStop', runCommand('pickStopHook')),
    vscode.commands.registerCommand('hookwright.runAgain', async () => (await panel()).runAgain()),
  );
}
