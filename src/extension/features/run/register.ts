import type { RunTarget } from '../../../protocol/requests';
import { chooseProject } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands, tickStep } from '../../workbench/commands';
import { lazily } from '../../workbench/lazily';

export function register(services: Services): void {
  const panel = lazily(services, async () => new (await import('./panel')).RunPanel(services));

  const runCommand = (picker: 'pickHook' | 'pickEvent' | 'pickStopHook') => async (given?: RunTarget) => {
    const project = given?.project ?? (await chooseProject(services.machine, given?.file));
    if (!project) return;
    const pick = async () => (await import('./pickers'))[picker](await services.projects.reload(project));
    const target = given?.event ? given : await pick();
    if (target) await (await panel()).open({ ...target, project, verify: picker === 'pickStopHook' });
  };

  services.context.subscriptions.push(services.results.onDryRun(() => tickStep('run')));
  registerCommands(services, {
    'hookwright.runHook': runCommand('pickHook'),
    'hookwright.runEvent': runCommand('pickEvent'),
    'hookwright.verifyStop': runCommand('pickStopHook'),
    'hookwright.runAgain': async () => (await panel()).runAgain(),
  });
}
