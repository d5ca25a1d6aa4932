// A mod is a plugin's module of function hooks, which runs inside Claude Code. Hookwright reads one, and never runs it.
import { folderOf, isInside, pathFrom } from '../paths';
import { isOlder } from '../spec/events';
import { MOD_EVENTS_PAST_HOOKS, modEventsAround, MODULE_SUFFIXES } from '../spec/mods';
import { own } from '../spec/shape';
import { either } from '../wording';
import type { Source } from './hook';
import { namesOfTool } from './matching/matcher';
import { child, type Node } from './tree';

export interface ModSummary {
  /** The plugin's name. */
  plugin: string;
  /** The module that exports `register`. */
  file: string;
  /** As written, such as `tool.call`, `classic.*` or `!ui.*`. A module that cannot be read has `*`. */
  events: string[];
}

export interface Mod extends ModSummary {
  /** For each event that it hooks only for some tools, those tools. */
  tools?: Record<string, string[]>;
  /** The hooks file that names the module. */
  source: Source;
}

/** The latest version that is known to load no mod. */
const LAST_WITHOUT_MODS = '2.1.240';

export const mayHaveMods = (version: string): boolean => isOlder(LAST_WITHOUT_MODS, version);

function selects(pattern: string, event: string): boolean {
  if (pattern.startsWith('!')) return !selects(pattern.slice(1), event);
  return pattern.endsWith('*') ? event.startsWith(pattern.slice(0, -1)) : pattern === event;
}

/** Whether it hooks one of these events, on a call of this tool or else on any input. */
export function hooksAnyOf(mod: Pick<Mod, 'events' | 'tools'>, events: string[], tool?: string): boolean {
  const takesTool = (pattern: string) =>
    !tool || (own(mod.tools ?? {}, pattern)?.some(name => namesOfTool(tool).includes(name)) ?? true);
  return mod.events.some(pattern => takesTool(pattern) && events.some(event => selects(pattern, event)));
}

export const decidesToolCalls = (mod: Pick<Mod, 'events'>): boolean =>
  hooksAnyOf(mod, [...modEventsAround('PreToolUse'), ...MOD_EVENTS_PAST_HOOKS]);

export const modSummary = ({ plugin, file, events }: Mod): ModSummary => ({ plugin, file, events });

export const modLabel = ({ plugin, events }: ModSummary): string =>
  events.length > 0 ? `${plugin}, on ${events.join(', ')}` : plugin;

/** The paths in a plugin's `modules`. `refused` says why Claude Code would not load one, even if it exists. */
export function modulesNamedIn({ root, source }: { root?: Node; source: Source }) {
  const nodes = (source.format === 'plugin-hooks' && child(root, 'modules')?.items) || [];
  return nodes.flatMap(node => {
    if (typeof node.value !== 'string') return [];
    const path = pathFrom(folderOf(source.path), node.value);
    if (source.plugin && !isInside(source.plugin.root, path)) return { node, path, refused: 'is outside the plugin' };
    const isCode = MODULE_SUFFIXES.some(suffix => path.endsWith(suffix));
    return { node, path, refused: isCode ? undefined : `does not end in ${either(MODULE_SUFFIXES)}` };
  });
}
