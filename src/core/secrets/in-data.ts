import { memoByText } from '../memo';
import { isObject } from '../spec/shape';
import { MASK, SECRET_KEY } from './patterns';
import { isValueOfSecret, matchSpans, merged, secretSpans, type Span } from './spans';

/** Data is gone through more than once, and every run of a probe has the same environment. */
const cachedSpans = memoByText(secretSpans);

type TextChange = (text: string, secrets: Span[], path: string) => string;

/** Gives `change` each text in the data, with the secrets that the text, its key or the arguments before it give away. */
export function mapTexts(value: unknown, change: TextChange, path = '', given: Span[] = []): unknown {
  if (typeof value === 'string') return change(value, [...given, ...cachedSpans(value)], path);
  if (Array.isArray(value)) return value.map((item, index) => mapTexts(item, change, `${path}/${index}`));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, inner]) => {
    if ((key === 'args' || key === 'argv') && Array.isArray(inner)) {
      const spans = argumentSpans(value.command, inner);
      return [key, inner.map((item, index) => mapTexts(item, change, `${path}/${key}/${index}`, spans[index]))];
    }
    const isSecret = typeof inner === 'string' && SECRET_KEY.test(key) && isValueOfSecret(inner);
    // YAML takes a command for a key, up to a colon that was not quoted.
    const name = key.includes(' ') ? mapTexts(key, change, `${path}/`) : key;
    return [name, mapTexts(inner, change, `${path}/${key}`, isSecret ? [{ start: 0, end: inner.length }] : [])];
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
  const covered = Array.from({ length: line.length }, () => ' ');
  for (const { start, end } of merged(secretSpans(line))) covered.fill('x', start, end);
  return places.map(({ start, end }) => matchSpans(covered.slice(start, end).join(''), /x+/dg));
}

export const HAS_CONTENT = /[^\s"'\\]/;
const MOST_FOLLOWED = 200;
const LONGEST_FOLLOWED = 500;

export function secretsIn(value: unknown): string[] {
  const found = new Set<string>();
  mapTexts(value, (text, spans) => {
    for (const { start, end } of merged(spans)) found.add(text.slice(start, Math.min(end, start + LONGEST_FOLLOWED)));
    return text;
  });
  return [...found].filter(secret => !secret.includes(MASK) && HAS_CONTENT.test(secret)).slice(0, MOST_FOLLOWED);
}
