import { groupBy } from '../group-by';
import { mapTexts, secretsIn } from './in-data';
import { MASK } from './patterns';
import { isDistinctive, recurrencesOf } from './recurrences';
import { merged } from './spans';

/** A secret, with the text between it and the mask before it. */
interface Hidden {
  path: string;
  before: string;
  secret: string;
}

/** Puts back what the masks stand for, in data that the person has edited. `reals` are versions of it with no mask. */
export function unmasked<T>(edited: T, ...reals: unknown[]): T {
  const hidden = groupBy(reals.flatMap(hiddenIn), ({ path }) => path);
  return mapTexts(edited, (text, _, path) => withSecrets(text, hidden.get(path) ?? [])) as T;
}

function hiddenIn(real: unknown): Hidden[] {
  const recurrences = recurrencesOf(secretsIn(real).filter(isDistinctive));
  const hidden: Hidden[] = [];
  mapTexts(real, (text, spans, path) => {
    let position = 0;
    for (const { start, end } of merged([...spans, ...recurrences(text)])) {
      hidden.push({ path, before: text.slice(position, start), secret: text.slice(start, end) });
      position = end;
    }
    return text;
  });
  return hidden;
}

/** Masks after the same text get their secrets in order. Where that text was edited, the closest one counts. */
function withSecrets(text: string, hidden: Hidden[]): string {
  if (hidden.length === 0) return text;
  const waiting = groupBy(hidden, ({ before }) => before);
  const closest = (before: string) =>
    hidden.reduce((best, one) => (sharedEnding(one.before, before) > sharedEnding(best.before, before) ? one : best));
  const pieces = text.split(MASK);
  const filled = pieces.slice(0, -1).map(before => before + (waiting.get(before)?.shift() ?? closest(before)).secret);
  return [...filled, pieces.at(-1)].join('');
}

function sharedEnding(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one.at(-1 - length) === other.at(-1 - length)) length++;
  return length;
}
