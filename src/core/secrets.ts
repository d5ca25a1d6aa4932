import type { Span } from './config/tree';
import { SECRET_KEY } from './secrets/patterns';
import { issuedTokenSpans, isValueOfSecret, matchSpans, secretSpans } from './secrets/spans';
import { isObject } from './spec/shape';

export const MASK = '••••••';

export const maskSecrets = (text: string): string => withMasks(text, secretSpans(text));

/** For a command that the person is asked to allow. No other mask is sure to hide nothing that would run. */
export const maskIssuedTokens = (text: string): string => withMasks(text, issuedTokenSpans(text));

/**
 * A copy of data, to be shown or saved. A secret of the data or of `sources` is also masked where it turns up again
 * with nothing to give it away, as when a hook prints the password of a call.
 */
export function masked<T>(value: T, sources?: unknown): T {
  return maskedWith(value, secretsIn([value, sources]).filter(isDistinctive));
}

/** For what was made by respelling `original`. There, even a short secret is told from the other words. */
export function maskedLike<T>(value: T, original: unknown): T {
  const words = new Set(JSON.stringify(maskedWith(original ?? '', [])).split(/\W+/));
  const secrets = secretsIn(original).filter(secret => isDistinctive(secret) || !words.has(secret));
  return maskedWith(value, secrets);
}

export const holdsSecret = (value: unknown): boolean => secretsIn(value).length > 0;

/** Puts back what the masks stand for, in data that the person has edited. `reals` are versions of it with no mask. */
export function unmasked<T>(edited: T, ...reals: unknown[]): T {
  const known = secretsIn(reals).filter(isDistinctive);
  const hidden = new Map<string, { before: string; secret: string }[]>();
  for (const real of reals)
    mapTexts(real, (text, spans, path) => {
      const all = merged([...spans, ...recurrences(text, known)]);
      const own = all.map(({ start, end }, index) => ({
        before: withMasks(text.slice(0, start), all.slice(0, index)),
        secret: text.slice(start, end),
      }));
      hidden.set(path, [...(hidden.get(path) ?? []), ...own]);
      return text;
    });
  return mapTexts(edited, (text, _, path) =>
    text.replaceAll(MASK, (mask, offset: number) => {
      const fit = ({ before }: { before: string }) => sharedEnding(before, text.slice(0, offset));
      return hidden.get(path)?.toSorted((a, b) => fit(b) - fit(a))[0]?.secret ?? mask;
    }),
  ) as T;
}

function sharedEnding(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one.at(-1 - length) === other.at(-1 - length)) length++;
  return length;
}

function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}

function withMasks(text: string, spans: Span[]): string {
  let [shown, position] = ['', 0];
  for (const { start, end } of merged(spans)) [shown, position] = [shown + text.slice(position, start) + MASK, end];
  return shown + text.slice(position);
}

type TextChange = (text: string, secrets: Span[], path: string) => string;

/** Gives `change` each text in the data, with the secrets that the text, its key or the arguments before it give away. */
function mapTexts(value: unknown, change: TextChange, path = '', given: Span[] = []): unknown {
  if (typeof value === 'string') return change(value, [...given, ...secretSpans(value)], path);
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, change, `${path}/${index}`));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if (key === 'args' && Array.isArray(inner)) {
      const spans = argumentSpans(value.command, inner);
      return [key, inner.map((item, index) => mapTexts(item, change, `${path}/args/${index}`, spans[index]))];
    }
    const isSecret = typeof inner === 'string' && SECRET_KEY.test(key) && isValueOfSecret(inner);
    return [key, mapTexts(inner, change, `${path}/${key}`, isSecret ? [{ start: 0, end: inner.length }] : [])];
  });
  return Object.fromEntries(entries);
}

/** For each argument, the secrets that show when they are read as one command line. */
function argumentSpans(program: unknown, args: unknown[]): Span[][] {
  let line = typeof program === 'string' ? program : '';
  const places = args.map(arg => {
    const word = typeof arg === 'string' ? arg : '';
    const quote = /[\s;&,]/.test(word) ? "'" : '';
    const start = line.length + 1 + quote.length;
    line += ` ${quote}${word}${quote}`;
    return { start, end: start + word.length };
  });
  const spans = secretSpans(line);
  return places.map(word =>
    spans
      .filter(({ start, end }) => start < word.end && end > word.start)
      .map(({ start, end }) => ({ start: Math.max(start - word.start, 0), end: Math.min(end, word.end) - word.start })),
  );
}

const MOST_FOLLOWED = 200;
const LONGEST_FOLLOWED = 500;

function secretsIn(value: unknown): string[] {
  const found = new Set<string>();
  mapTexts(value, (text, spans) => {
    for (const { start, end } of merged(spans)) found.add(text.slice(start, Math.min(end, start + LONGEST_FOLLOWED)));
    return text;
  });
  return [...found].filter(secret => !secret.includes(MASK) && /[^\s"'\\]/.test(secret)).slice(0, MOST_FOLLOWED);
}

/** It is not likely to stand anywhere as an ordinary word, number or path. */
const isDistinctive = (secret: string) =>
  secret.length >= 6 && !/^(?:[a-z_-]{0,11}|\d{0,9}|[~.]{0,2}\/.*)$/i.test(secret);

/** Where the secrets stand in the text, in any quoting, whole or cut short by an ellipsis. */
function recurrences(text: string, secrets: string[]): Span[] {
  return secrets.flatMap(secret => {
    const pieces = secret.split(/["'\\]+/).filter(Boolean);
    if (!text.includes(pieces[0]?.slice(0, 3) ?? '')) return [];
    const spelled = pieces.map(piece => piece.replace(/[$()*+.?[\]^{|}]/g, '\\$&')).join(String.raw`["'\\]{0,20}`);
    const pattern = isDistinctive(secret) ? spelled : String.raw`(?<=^|\W|-\w)${spelled}(?!\w)`;
    const cut = matchSpans(text, /\n?…/dg).flatMap(({ start: end }) => {
      const offset = text.slice(Math.max(0, end - secret.length), end).lastIndexOf(secret.slice(0, 3));
      const start = Math.max(0, end - secret.length) + offset;
      return offset >= 0 && secret.startsWith(text.slice(start, end)) ? { start, end } : [];
    });
    return [...matchSpans(text, new RegExp(pattern, 'dg')), ...cut];
  });
}

/** Views and programs find things by these, so a secret that happens to be in a folder's name must not change them. */
const ADDRESS = /\/(?:id|file|cwd|event|tool_name|family|intent|problem)$/;

const maskedWith = <T>(value: T, secrets: string[]) =>
  mapTexts(value, (text, spans, path) =>
    withMasks(text, ADDRESS.test(path) ? spans : [...spans, ...recurrences(text, secrets)]),
  ) as T;
