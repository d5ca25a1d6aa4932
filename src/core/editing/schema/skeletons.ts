import type { EventSpec } from '../../spec/event-spec';
import { HANDLERS, type HandlerType } from '../../spec/handlers';
import { list, text, type Fields, type JsonObject, type Shape } from '../../spec/shape';

// The values here are snippets: each `${n:…}` is a stop for the cursor.

export const GROUP_FIELDS: Fields = {
  matcher: text(
    'Which occurrences of the event run these hooks: a name, names split by |, or a regex. Empty means all.',
  ),
  hooks: list('The handlers to run. They run in parallel.'),
};

const EXAMPLES: Record<string, string> = { url: 'http://localhost:8080/hook' };

export function handlerSkeleton(type: HandlerType, firstStop = 1): JsonObject {
  const stop = (name: string, index: number) => `\${${firstStop + index}${EXAMPLES[name] ? `:${EXAMPLES[name]}` : ''}}`;
  return { type, ...Object.fromEntries(HANDLERS[type].required.map((name, index) => [name, stop(name, index)])) };
}

export function groupSkeleton({ matcher }: EventSpec): JsonObject {
  const [first] = matcher?.tools ? matcher.values : [];
  return { ...(matcher && { matcher: first ? `\${1:${first}}` : '${1}' }), hooks: [handlerSkeleton('command', 2)] };
}

/** The fixed values of a field. */
export function choicesOf({ enum: values, type }: Shape): unknown[] {
  return values?.filter(value => value !== null) ?? ([type].flat().includes('boolean') ? [true, false] : []);
}

/** What to insert after a field's key. A leading `^` marks text that goes in without quotes. */
export function valueSkeleton(shape: Shape): unknown {
  if (shape.enum) return `\${1|${shape.enum.join()}|}`;
  if (shape.type === 'array') return shape.items ? ['${1}'] : [handlerSkeleton('command')];
  if (shape.type === 'object') return {};
  return shape.type === 'string' ? '${1}' : shape.type === 'number' ? '^${1:30}' : '^${1:true}';
}
