import { inlineText } from '../inline-text';
import { placeWithin, type Place } from '../place';
import type { Trace } from '../trace';
import { optionsOf, PAYLOAD, type Field, type Value } from '../value';

/** A name in quotes, then any way to write "perhaps spaces", then a colon. */
const KEY = /(?<=")\w+(?="(\\s|\[\[:space:\]\]|[ *?])*:)/g;

/** Reports the keys that a pattern picks out of the payload's text, as `"command": *"[^"]*"` does. */
export function searchKeys(trace: Trace, subject: Value, pattern: Value, at: Place): Field[] {
  const source = optionsOf(subject).some(({ kind }) => kind === 'stdin') && inlineText(pattern, '.', at);
  if (!source) return [];
  const fields = Array.from(source.text.matchAll(KEY), ({ 0: name, index: start }) =>
    trace.readField(PAYLOAD, name, placeWithin(source, { start, end: start + name.length })),
  );
  for (const { read } of fields) read.anyDepth = true;
  trace.alternatives(fields);
  return fields;
}
