// Which hooks real Claude Code is to load: all of the person's, or only those that a case names.
import { join } from 'node:path';
import { silencedBy } from '../../../core/config/configuration';
import type { Hook } from '../../../core/config/hook';
import { needsCopy } from '../../../core/rehearsal/scene';
import { realPathOf } from '../../files/paths';
import type { PlannedRun } from '../run-one';

export interface Loading {
  args: string[];
  /** The hooks that Claude Code gets in `--settings`, and not from their files. */
  copies: Hook[];
  /** It reads no settings file of the person's. */
  onlyCopies?: boolean;
}

function settingSourceAt(path: string, { configuration: { project }, machine }: PlannedRun): string | undefined {
  const sources = {
    user: join(machine.configDir, 'settings.json'),
    project: join(project, '.claude', 'settings.json'),
    local: join(project, '.claude', 'settings.local.json'),
  };
  return Object.entries(sources).find(([, file]) => realPathOf(file) === realPathOf(path))?.[0];
}

export function loadingFor(run: PlannedRun): Loading {
  const { configuration, request, event, plan } = run;
  const { hooks, policy } = configuration;
  const named = request.with ?? [];
  const joining = hooks.filter(({ source }) => named.includes(source.path) && (source.condition ?? request.limitedTo));
  const plugins = new Set(joining.flatMap(({ source }) => (source.scope === 'plugin' && source.plugin?.root) || []));
  const args = [...plugins].map(root => `--plugin-dir=${root}`);
  const copies = plan.steps.flatMap(({ hook, skipped }) => (!skipped && needsCopy(hook) ? hook : []));
  if (!request.limitedTo) return { args, copies };

  const inSettings = hooks.filter(({ source }) => source.format === 'settings');
  if (request.limitedTo === 'files' && inSettings.every(({ source }) => settingSourceAt(source.path, run))) {
    const sources = named.flatMap(path => settingSourceAt(path, run) ?? []);
    return { args: [...args, `--setting-sources=${sources.join(',')}`], copies };
  }
  const loaded = inSettings.filter(
    hook => hook.event === event.name && !hook.dropped && !silencedBy(policy, hook.source),
  );
  return { args: [...args, '--setting-sources='], copies: [...loaded, ...copies], onlyCopies: true };
}
