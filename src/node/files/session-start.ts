// What a session starts with besides its settings files: Claude Code's own record, and the agent that it runs as.
import { join } from 'node:path';
import { lastSetting, valuesAsText } from '../../core/configuration/configuration';
import type { Source } from '../../core/configuration/hook';
import type { HookFile } from '../../core/configuration/hook-file';
import { isInside, samePath } from '../../core/paths';
import { reachesHooks } from '../../core/spec/reserved-variables';
import { isObject, valueAt, type JsonObject } from '../../core/spec/shape';
import { SILENCING_MODES } from '../../core/spec/variables';
import type { Machine } from '../machine';
import { checkoutOf } from './checkout';
import { realPathOf, statsOf } from './paths';
import { declaredName } from './project-facts';
import { readRecord } from './read-content';

export const IF_TRUSTED = 'if Claude Code trusts this folder';

let cached: { stamp: string; record: JsonObject } | undefined;

/** `~/.claude.json`. It can be large, and a session rewrites it all the time, so it is cached and not watched. */
export function globalConfig({ env, configDir, home }: Machine): JsonObject {
  const path = join(env.CLAUDE_CONFIG_DIR ? configDir : home, '.claude.json');
  const { mtimeMs, size } = statsOf(path) ?? {};
  const stamp = JSON.stringify([path, mtimeMs, size]);
  if (cached?.stamp !== stamp) cached = { stamp, record: readRecord(path) };
  return cached.record;
}

/** Undefined where there is none. */
export function startingEnv(machine: Machine): HookFile['startingEnv'] {
  const modes = Object.entries(machine.env).filter(([name]) => name in SILENCING_MODES);
  const env = { ...valuesAsText(Object.fromEntries(modes)), ...valuesAsText(globalConfig(machine).env) };
  const entries = Object.entries(env).filter(([name]) => reachesHooks(name, false));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Whether the person has accepted Claude Code's question about this folder, or about its repository. */
export function isTrusted(machine: Machine, project: string): boolean {
  const { projects } = globalConfig(machine);
  if (!isObject(projects)) return false;
  const folders = [realPathOf(project), checkoutOf(project) ?? project];
  return Object.entries(projects).some(
    ([path, record]) =>
      valueAt(record, 'hasTrustDialogAccepted') === true && folders.some(folder => samePath(folder, path)),
  );
}

interface Disk {
  machine: Machine;
  /** The skills, agents and commands in a Claude folder. */
  componentsIn(folder: string): string[];
  textOf(path: string): string;
}

/** The file of the agent that the `agent` setting names. A project's hides the user's, and a plugin's brings no hooks. */
export function mainAgent(project: string, settings: readonly HookFile[], disk: Disk): Source | undefined {
  const name = lastSetting(settings, 'agent');
  if (typeof name !== 'string') return undefined;
  const { machine } = disk;
  const namedIn = (folder: string) =>
    disk
      .componentsIn(folder)
      .find(path => isInside(join(folder, 'agents'), path) && declaredName(disk.textOf(path)) === name);
  const users = namedIn(machine.configDir);
  const path = namedIn(join(project, '.claude')) ?? users;
  if (!path) return undefined;
  const condition = path === users || isTrusted(machine, project) ? undefined : IF_TRUSTED;
  return { path, scope: 'agent', format: 'frontmatter', name, isMainAgent: true, condition };
}
