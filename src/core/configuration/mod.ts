// A mod is a plugin's module of function hooks, which runs inside Claude Code. Hookwright reads one, and never runs it.
import { isOlder } from '../spec/events';
import type { Source } from './hook';

export interface Mod {
  /** The plugin's name. */
  plugin: string;
  /** The module that exports `register`. */
  file: string;
  /** As written, such as `tool.call`, `classic.*` or `!ui.*`. A module that cannot be read has `*`. */
  events: string[];
  /** The hooks file that names the module. */
  source: Source;
}

/** The latest version that is known to load no mod. */
const LAST_WITHOUT_MODS = '2.1.240';

export const mayHaveMods = (version: string): boolean => isOlder(LAST_WITHOUT_MODS, version);

/** The events at which a mod can decide whether a tool call runs. */
const DECIDING = [
  ...['tool.call', 'tool.check', 'tool.judge', 'tool.run'],
  ...['classic.PreToolUse', 'classic.PermissionRequest'],
];

/** Each namespace of Claude Code's own events. A plugin can add more. */
const NAMESPACES = `agent attribution audio classic clock command config engine env fs http mcp model plugin process
  prompt session settings skill state store telemetry theme tool turn ui vcs wasm`.split(/\s+/);

function selects(pattern: string, event: string): boolean {
  if (pattern.startsWith('!')) return !selects(pattern.slice(1), event);
  return pattern.endsWith('*') ? event.startsWith(pattern.slice(0, -1)) : pattern === event;
}

export const decidesToolCalls = ({ events }: Pick<Mod, 'events'>): boolean =>
  events.some(pattern => DECIDING.some(event => selects(pattern, event)));

export const modLabel = ({ plugin, events }: Mod): string =>
  events.length > 0 ? `${plugin}, on ${events.join(', ')}` : plugin;

const COMMENT_LINE = /^[ \t]*(\/\/|\* ).*/gm;
/** A plain function, perhaps with type arguments, that is called on a literal in the shape of an event's name. */
const CALL_ON_NAME = /(?<![\w$.])([\w$]+)(?:<[^<>()]{0,200}>)?\(\s*['"`](!?(?:\*|(\w+)\.[\w.*]+))['"`]/g;
const RELATIVE_IMPORT = /\b(?:from|import)\s*['"](\.{1,2}\/[^'"\n]*)['"]/g;

/**
 * Claude Code loads a module only if each event is a literal, as in `on('tool.call', …)`. But `on` may have another
 * name, and may be handed to a function in another file.
 */
export function scanModule(text: string): { events: string[]; imports: string[] } {
  const code = text.replace(COMMENT_LINE, '');
  const events = [...code.matchAll(CALL_ON_NAME)].flatMap(([, callee, event = '', namespace]) =>
    callee === 'on' || namespace === undefined || NAMESPACES.includes(namespace) ? event : [],
  );
  return { events, imports: [...code.matchAll(RELATIVE_IMPORT)].map(([, path = '']) => path) };
}
