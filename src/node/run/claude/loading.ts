// Which hooks real Claude Code is to load: all of the person's, or only those that a case names. And which may then run.
import { join } from 'node:path';
import { configure, silencedBy } from '../../../core/configuration/configuration';
import type { Hook } from '../../../core/configuration/hook';
import { valuesOf, type HookFile } from '../../../core/configuration/hook-file';
import type { Mod } from '../../../core/configuration/mod';
import type { RunRequest } from '../../../core/running/dry-run/plan';
import { eventsOnTheWay, needsCopy } from '../../../core/running/confirm/scene';
import { CONFIRMABLE_EVENTS } from '../../../core/spec/events';
import { realPathOf } from '../../files/paths';
import { ProjectReader } from '../../files/project-reader';
import type { PlannedRun } from '../run-one';

export interface Loading {
  args: string[];
  /** The hooks that Claude Code gets in `--settings`, and not from their files. */
  copies: Hook[];
  /** It reads no settings file of the person's. */
  onlyCopies?: boolean;
  /** So it misses permission rules that they have. */
  lacksRules?: boolean;
  /** All that it reads, which is more than a case names: managed settings, and the plugins that are enabled. */
  files: HookFile[];
}

/** The files that Claude Code reads for a request, unless it is given only copies. */
function filesFor(project: string, { with: also = [], limitedTo }: RunRequest, reader: ProjectReader): HookFile[] {
  return reader.files(project, { also, settings: limitedTo && also, ifTrusted: true });
}

export const managedAmong = (files: HookFile[]): HookFile[] => files.filter(({ source }) => source.scope === 'managed');

/** Otherwise Claude Code does not start with `--plugin-dir`. */
export const allowsSideloading = (files: HookFile[]): boolean =>
  !managedAmong(files).some(file => valuesOf(file).disableSideloadFlags === true);

export interface Started {
  hooks: Hook[];
  /** Those of the hooks that fire on the way, and not for the sample. */
  onTheWay: Hook[];
  mods: Mod[];
}

/** What a session on these files may run, whatever the matchers say. */
export function startedBy(project: string, files: HookFile[], request: RunRequest): Started {
  const { hooks, mods: named, policy } = configure(project, files);
  const mods = named.filter(({ source }) => !silencedBy(policy, source));
  const live = hooks.filter(({ dropped, source }) => !dropped && !silencedBy(policy, source));
  const others = eventsOnTheWay(request);
  const onTheWay = live.filter(hook => others.includes(hook.event) && !needsCopy(hook));
  return { hooks: [...new Set([...live.filter(({ event }) => event === request.event), ...onTheWay])], onTheWay, mods };
}

/** For a consent that is asked once, before all of these run. */
export function startedByAll(runs: { project: string; request: RunRequest }[], reader: ProjectReader): Started {
  const each = runs
    .filter(({ request }) => CONFIRMABLE_EVENTS.includes(request.event))
    .map(({ project, request }) => startedBy(project, filesFor(project, request, reader), request));
  return {
    hooks: each.flatMap(({ hooks }) => hooks),
    onTheWay: each.flatMap(({ onTheWay }) => onTheWay),
    mods: each.flatMap(({ mods }) => mods),
  };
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
  const { project, hooks, policy } = configuration;
  const reader = new ProjectReader(run.machine);
  const named = request.with ?? [];
  const joining = [...hooks, ...configuration.mods].filter(
    ({ source }) => named.includes(source.path) && (source.condition ?? request.limitedTo),
  );
  const plugins = new Set(joining.flatMap(({ source }) => (source.scope === 'plugin' && source.plugin?.root) || []));
  const args = [...plugins].map(root => `--plugin-dir=${root}`);
  const copies = plan.steps.flatMap(({ hook, skipped }) => (!skipped && needsCopy(hook) ? hook : []));
  if (!request.limitedTo) return { args, copies, files: filesFor(project, request, reader) };

  const inSettings = hooks.filter(({ source }) => source.format === 'settings');
  if (request.limitedTo === 'files' && inSettings.every(({ source }) => settingSourceAt(source.path, run))) {
    const sources = named.flatMap(path => settingSourceAt(path, run) ?? []);
    const files = filesFor(project, request, reader);
    return { args: [...args, `--setting-sources=${sources.join(',')}`], copies, files };
  }
  const loaded = inSettings.filter(
    hook => hook.event === event.name && !hook.dropped && !silencedBy(policy, hook.source),
  );
  const ofPlugins = joining.flatMap(({ source }) => (source.scope === 'plugin' ? source.path : []));
  const files = reader.files(project, { also: ofPlugins, settings: [] });
  const lacksRules = reader
    .files(project, { also: named })
    .some(file => file.source.scope !== 'managed' && !!valuesOf(file).permissions);
  return { args: [...args, '--setting-sources='], copies: [...loaded, ...copies], onlyCopies: true, lacksRules, files };
}
