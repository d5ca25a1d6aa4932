import { PERSONAL_MODES } from '../spec/permissions';
import { valueAt } from '../spec/shape';
import type { Source } from './hook';
import { valuesOf, type HookFile } from './hook-file';
import { child } from './tree';

export interface PermissionRule {
  behavior: 'deny' | 'ask' | 'allow';
  text: string;
  source: Source;
  line: number;
}

/** The `permissions` of all settings files. */
export interface Permissions {
  rules: PermissionRule[];
  /** The mode in which a session starts, as a payload names it. */
  mode: string;
  /** Some calls outside the working folders are refused. */
  confined: boolean;
  /** A terminal session refuses what it would otherwise ask about. */
  deniesPrompts: boolean;
  sandboxed: boolean;
}

/** Claude Code drops a rule such as `Bash()`, though in an `if` that stands for the whole tool. */
const EMPTY_PATTERN = /^[^(]*\(\)$/;

/** `settings` are in rising order of precedence. */
export function permissionsOf(settings: readonly HookFile[]): Permissions {
  const managed = settings.filter(({ source }) => source.scope === 'managed');
  const isOn = (path: string, files = settings) => files.some(file => valueAt(valuesOf(file), path) === true);
  const bypassIsOff = settings.some(file => valueAt(valuesOf(file), 'permissions.disableBypassPermissionsMode'));
  const mode = settings.map(modeOf).findLast(name => name && !(bypassIsOff && name === 'bypassPermissions'));
  return {
    rules: (isOn('allowManagedPermissionRulesOnly', managed) ? managed : settings).flatMap(rulesIn),
    mode: mode ?? 'default',
    confined: ['Reads', 'Writes'].some(access => isOn(`permissions.block${access}OutsideWorkingDirectories`)),
    deniesPrompts: isOn('permissions.denyInsteadOfPrompting'),
    sandboxed: isOn('sandbox.enabled'),
  };
}

function modeOf(file: HookFile): string | undefined {
  const mode = valueAt(valuesOf(file), 'permissions.defaultMode');
  const isOfProject = file.source.scope === 'project' || file.source.scope === 'local';
  if (typeof mode !== 'string' || (isOfProject && PERSONAL_MODES.includes(mode))) return undefined;
  return mode === 'manual' ? 'default' : mode;
}

function rulesIn({ root, ignored, source, locate }: HookFile): PermissionRule[] {
  const permissions = ignored ? undefined : child(root, 'permissions');
  return (['deny', 'ask', 'allow'] as const).flatMap(behavior =>
    (child(permissions, behavior)?.items ?? []).flatMap(({ value, start }) =>
      typeof value === 'string' && !EMPTY_PATTERN.test(value)
        ? { behavior, text: value, source, line: locate(start).line }
        : [],
    ),
  );
}
