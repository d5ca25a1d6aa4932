// Which hooks real Claude Code is to load: all of the person's, or only those that a case names.
import { join } from 'node:path';
import { silencedBy } from '../../../core/config/configuration';
import type { JsonObject } from '../../../core/spec/shape';
import { realPathOf } from '../../files/paths';
import type { PlannedRun } from '../run-one';

export interface Loading {
  args: string[];
  /** For `--settings`. Present when Claude Code gets copies of the hooks, and reads none of their files. */
  copies?: { hooks: JsonObject; env: Record<string, string> };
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
  const { configuration, request, event } = run;
  const { hooks, policy } = configuration;
  const named = request.with ?? [];
  const joining = hooks.filter(({ source }) => named.includes(source.path) && (source.condition ?? request.limitedTo));
  const plugins = new Set(joining.flatMap(({ source }) => (source.scope === 'plugin' && source.plugin?.root) || []));
  const args = [...plugins].map(root => `--plugin-dir=${root}`);
  if (!request.limitedTo) return { args };

  const inSettings = hooks.filter(({ source }) => source.format === 'settings');
  if (request.limitedTo === 'files' && inSettings.every(({ source }) => settingSourceAt(source.path, run))) {
    const sources = named.flatMap(path => settingSourceAt(path, run) ?? []);
    return { args: [...args, `--setting-sources=${sources.join(',')}`] };
  }
  const groups = inSettings
    .filter(hook => hook.event === event.name && !hook.dropped && !silencedBy(policy, hook.source))
    .map(({ matcher, written }) => ({ matcher, hooks: [written] }));
  return { args: [...args, '--setting-sources='], copies: { hooks: { [event.name]: groups }, env: policy.env } };
}
