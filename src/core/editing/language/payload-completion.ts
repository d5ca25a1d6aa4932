import type { CodeFacts } from '../../checking/code/loader';
import { readHook } from '../../checking/code/read-hook';
import type { Hook } from '../../configuration/hook';
import type { Span } from '../../configuration/tree';
import { parseMatcher } from '../../configuration/matching/matcher';
import type { KnownFolders } from '../../configuration/commands/invocations';
import { eventNamed } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import { own, type Fields } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';

/** Put in the place of the half-typed name, so that the trace tells whether a field is read there. */
const MARK = 'hookwright_cursor';

export interface FieldOffer {
  name: string;
  description?: string;
  span: Span;
}

function fieldsBelow([first, ...rest]: readonly string[], hook: Hook): Fields {
  const event = eventNamed(hook.event);
  if (!event || rest.length > 0) return {};
  if (!first) return payloadFields(event);
  if (first !== 'tool_input') return {};
  const matcher = parseMatcher(hook.matcher, { tools: true });
  const tools = matcher.kind === 'names' ? matcher.names : Object.keys(TOOL_INPUTS);
  return Object.fromEntries(tools.flatMap(tool => Object.entries(own(TOOL_INPUTS, tool)?.fields ?? {})));
}

/** The payload fields that can be read at a place in a script, for the hooks that lead to it. */
export function payloadFieldsAt(
  script: { path: string; text: string; offset: number },
  hooks: readonly Hook[],
  places: KnownFolders,
  facts: CodeFacts,
): FieldOffer[] {
  const { path, text, offset } = script;
  const start = offset - (/\w*$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0].length ?? 0);
  const span = { start, end: offset + (/^\w*/.exec(text.slice(offset))?.[0].length ?? 0) };
  if (!/["'.{,] ?$/.test(text.slice(Math.max(0, start - 2), start))) return [];
  const marked = text.slice(0, span.start) + MARK + text.slice(span.end);
  const withMark: CodeFacts = { ...facts, read: wanted => (wanted === path ? marked : facts.read(wanted)) };

  const fields = hooks.flatMap(hook => {
    const reads = hook.handler?.type === 'command' ? readHook(hook, hook.handler, places, withMark).reads : [];
    const read = reads.find(({ path }) => path.at(-1) === MARK);
    return read ? Object.entries(fieldsBelow(read.path.slice(0, -1), hook)) : [];
  });
  return [...new Map(fields)].map(([name, { description }]) => ({ name, description, span }));
}
