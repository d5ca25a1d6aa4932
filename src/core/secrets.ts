import type { Span } from './configuration/tree';
import { HAS_CONTENT, mapTexts, secretsIn } from './secrets/in-data';
import { MASK } from './secrets/patterns';
import { isDistinctive, recurrencesOf } from './secrets/recurrences';
import { issuedTokenSpans, merged, secretSpans } from './secrets/spans';

export { MASK };
export { unmasked } from './secrets/unmask';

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
