import { isObject } from '../../src/core/spec/shape';

/**
 * What a control's content means. Content with an `error` is its own value: the draft then holds all that was typed,
 * in a shape that is neither saved nor run.
 */
export interface Reading {
  value: unknown;
  error?: string;
}

export type Pair = [name: string, value: string];

export const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export function readNumber(typed: string): Reading {
  if (!typed.trim()) return { value: undefined };
  return { value: Number.isFinite(Number(typed)) ? Number(typed) : typed };
}

export function readLines(typed: string): Reading {
  const lines = typed.split('\n').filter(line => line.trim());
  return { value: lines.length > 0 ? lines : undefined };
}

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;
const LONG_INTEGER = /(?<![\d.])\d{16,}(?![\d.e])/gi;

export const showJson = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value, null, 2) ?? '');

export function readJson(typed: string): Reading {
  if (!typed.trim()) return { value: undefined };
  let value: unknown;
  try {
    value = JSON.parse(typed);
  } catch (failure) {
    return { value: typed, error: `This is not JSON: ${(failure as Error).message}` };
  }
  const integers = typed.replace(JSON_STRING, '').match(LONG_INTEGER) ?? [];
  const rounded = integers.find(digits => String(Number(digits)) !== digits);
  return rounded
    ? { value: typed, error: `${rounded} would be rounded to ${Number(rounded)}. Put it in quotes to keep its digits.` }
    : { value };
}

export function showPairs(value: unknown): Pair[] {
  const entries = isObject(value) ? Object.entries(value) : Array.isArray(value) ? value.filter(Array.isArray) : [];
  return entries.map(([name, inner]) => [asText(name), asText(inner)]);
}

export function readPairs(typed: Pair[]): Reading {
  const filled = typed.filter(([name, text]) => name.trim() || text);
  const names = filled.map(([name]) => name.trim());
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (names.includes('')) return { value: typed, error: 'A header has no name. Name it or remove it.' };
  if (repeated) return { value: typed, error: `Two headers are named ${repeated}. Rename or remove one.` };
  return {
    value: filled.length > 0 ? Object.fromEntries(filled.map(([name, text]) => [name.trim(), text])) : undefined,
  };
}

/** A group around the whole matcher, as in `^(Edit|Write)$`. */
const WRAPPED = /^(\^?\((?:\?:)?)([^()]*)(\)\$?)$/;
/** One alternative. A bar inside brackets does not end it. */
const ALTERNATIVE = /(?:\([^()]*\)|\[[^[\]]*\]|[^|])+/g;

/** The values that a matcher lists, and the matcher with one of them added or taken out, in the same style. */
export function readMatcher(matcher: string): { values: string[]; toggled: (value: string) => string } {
  const [, open = '', list = matcher, close = ''] = WRAPPED.exec(matcher) ?? [];
  const alternatives = /^[\w|, -]*$/.test(matcher) ? list.trim().split(/\s*[|,]\s*/) : (list.match(ALTERNATIVE) ?? []);
  const parts = ['*', '.*'].includes(matcher) ? [] : alternatives.filter(Boolean);
  const bare = (part: string) => part.replace(/^\^|\$$/g, '');
  const values = parts.map(bare);
  const isAnchored = parts.some(part => /^\^.*\$$/.test(part));
  const toggled = (value: string) => {
    const added = isAnchored ? `^${value}$` : value;
    const next = values.includes(value) ? parts.filter(part => bare(part) !== value) : [...parts, added];
    return next.length > 0 ? `${open}${next.join('|')}${close}` : '';
  };
  return { values, toggled };
}
