import type { Report } from '../../../core/running/dry-run/report';
import type { RunTarget } from '../../../protocol/requests';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';
import { lazily } from '../../workbench/lazily';

export function register(services: Services): void {
  const panel = lazily(services, async () => new (await import('./panel')).ProbePanel(services));
  /** The last dry run of each hook, by id: its input is where a probe of that hook starts. */
  const lastRuns = new Map<string, Report>();

  services.context.subscriptions.push(
    services.results.onDryRun(({ report }) => report.handlers.forEach(({ id }) => lastRuns.set(id, report))),
  );
  registerCommands(services, {
    'hookwright.probe': async (given?: RunTarget) => {
      const target = await (await import('./panel')).pickHook(services, given);
      if (target) await (await panel()).open(target, lastRuns.get(target.hookId ?? ''));
    },
  });
}
