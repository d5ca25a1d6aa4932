import { groupBy } from './group-by';
import { HAS_CONTENT, mapTexts, secretsIn } from './secrets/in-data';
import { MASK } from './secrets/patterns';
import { isDistinctive, recurrencesOf } from './secrets/recurrences';
import { issuedTokenSpans, merged, secretSpans, type Span } from './secrets/spans';

export { MASK };

export const maskSecrets = (text: string): string => withMasks(text, secretSpans(text));

/** For a command that the person is asked to allow. No other mask is sure to hide nothing that would run. */
export const maskIssuedTokens = (text: string): string => withMasks(text, issuedTokenSpans(text));

/**
 * A copy of data, to be shown or saved. A secret of the data or of `sources` is also masked where it turns up again
 * with nothing to give it away, as when a hook prints the password of a call.
 */
export function masked<T>(value: T, sources?: unknown): T {
  return maskedWith(value, secretsIn([sources, value]).filter(isDistinctive));
}

/** For what was made by respelling `original`. There, even a short secret is told from the other words. */
export function maskedLike<T>(value: T, original: unknown): T {
  const words = new Set(JSON.stringify(maskedWith(original ?? '', [])).split(/\W+/));
  // A shell takes what follows `&` or `;` for another command, so a respelling may come between the parts.
  const parts = secretsIn(original).flatMap(secret => [...new Set([secret, ...secret.split(/[&;]/)])]);
  const secrets = parts.filter(part => HAS_CONTENT.test(part) && (isDistinctive(part) || !words.has(part)));
  return maskedWith(value, secrets);
}

const SURROUNDINGS = 200;

/** For a sentence about a span of a text. It may quote a part of a secret, which only the text gives away. */
export function maskedAbout(sentence: string, text: string, { start, end }: Span): string {
  const quoted = text.slice(start, end);
  if (!HAS_CONTENT.test(quoted) || !sentence.includes(quoted)) return maskSecrets(sentence);
  const from = Math.max(0, start - SURROUNDINGS);
  const near = secretSpans(text.slice(from, end + SURROUNDINGS));
  const isSecret = near.some(secret => from + secret.start <= start && end <= from + secret.end);
  return isSecret ? maskedWith(sentence, [quoted]) : maskSecrets(sentence);
}

export const holdsSecret = (value: unknown): boolean => secretsIn(value).length > 0;

function withMasks(text: string, spans: Span[]): string {
  let [shown, position] = ['', 0];
  for (const { start, end } of merged(spans)) [shown, position] = [shown + text.slice(position, start) + MASK, end];
  return shown + text.slice(position);
}

/** Views and programs find things by these, so a secret that happens to be in a folder's name must not change them. */
const ADDRESS = /\/(?:id|file|cwd|event|tool_name|family|intent|problem)$/;

function maskedWith<T>(value: T, secrets: string[]): T {
  const recurrences = recurrencesOf(secrets);
  return mapTexts(value, (text, spans, path) =>
    withMasks(text, ADDRESS.test(path) ? spans : [...spans, ...recurrences(text)]),
  ) as T;
}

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
