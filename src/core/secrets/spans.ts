import { CERTAIN, ISSUED_TOKEN, LEAD_INS, LIKELY, SECRET_FLAGS } from './patterns';

/** Where a secret stands in a text. */
export type Span = Record<'start' | 'end', number>;

const PLACEHOLDER = /your|example|placeholder|changeme|xxxx|<[\w-]+>/i;

/** The first token in the text that is surely meant to be a real one. */
export function findSecret(text: string): Span | undefined {
  return CERTAIN.flatMap(secrets => matchSpans(text, secrets)).find(
    ({ start, end }) => !PLACEHOLDER.test(text.slice(start, end)),
  );
}

export const issuedTokenSpans = (text: string): Span[] => matchSpans(text, ISSUED_TOKEN);

/** Where the text's own shapes, names and flags point at a secret. They may overlap, and are in no order. */
export const secretSpans = (text: string): Span[] => [
  ...[...CERTAIN, ...LIKELY].flatMap(secrets => matchSpans(text, secrets)),
  ...LEAD_INS.flatMap(leadIn => valuesAfter(text, leadIn)),
  ...SECRET_FLAGS.flatMap(([program, leadIn]) => flagValues(text, program, leadIn)),
];

export function matchSpans(text: string, secrets: RegExp): Span[] {
  // Most texts hold none, and matchAll copies the pattern each time.
  if (text.search(secrets) < 0) return [];
  return Array.from(text.matchAll(secrets), ({ indices }) => {
    const [start, end] = indices?.groups?.secret ?? indices?.[0] ?? [0, 0];
    return { start, end };
  });
}

function matchFrom(text: string, pattern: RegExp, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

const endOf = (match: RegExpExecArray) => match.index + match[0].length;

function valuesAfter(text: string, leadIn: RegExp): Span[] {
  const spans: Span[] = [];
  for (let match, position = 0; (match = matchFrom(text, leadIn, position));) {
    const value = valueAt(text, endOf(match));
    if (value) spans.push(value);
    position = value?.end ?? endOf(match);
  }
  return spans;
}

const REST_OF_COMMAND = /(?:"[^"]{0,1000}"|'[^']{0,1000}'|\\\r?\n|[^\n|;&]){0,1000}/y;

function flagValues(text: string, program: RegExp, leadIn: RegExp): Span[] {
  const spans: Span[] = [];
  for (let match, position = 0; (match = matchFrom(text, program, position));) {
    const words = matchFrom(text, REST_OF_COMMAND, endOf(match))?.[0] ?? '';
    const flag = matchFrom(words, leadIn, 0);
    const value = flag && valueAt(text, endOf(match) + endOf(flag), /["'](?=[^\s"']*:$)/.exec(flag[0])?.[0]);
    if (value) spans.push(value);
    position = value?.end ?? endOf(match) + words.length;
  }
  return spans;
}

/** A quote, as it is or as it is spelled within other quotes. */
const OPENING_QUOTE = /'\\''|'"'"'|\\{0,7}["']/y;
const WITHIN_QUOTES: Record<string, RegExp> = {
  '"': /(?:[^"\\\n]|\\.){0,10000}/y,
  "'": /(?:[^'\n]|'\\''(?=\w)|'"'"'(?=\w)){0,10000}/y,
};
const WITHIN_ESCAPED_QUOTES = /(?:(?!'\\''|'"'"'|\\{1,7}["'])[^\n]){0,10000}/y;

/** After `&`, `;` or `,` a value goes on, unless another field or command plainly starts there. */
const NEXT_THING = /[\s&;"'\\$]|$|[\w.-]{1,40}[=:]|\.{0,2}\/|(?:rm|git|curl|echo|sudo|npm|npx|node|make|bash|sh|cat)\s/;
const UNQUOTED = new RegExp(
  String.raw`(?:[^\s\p{Cc}"'\\&;,…]|\\[^\n\r"'nu]|["'](?=\w)|(?<!&)[&;,](?!${NEXT_THING.source})){0,10000}`,
  'uy',
);

const VARIABLE = /^(?:\\?\$[({]|\\?\$\w+(?![\w$!#@%^*])|\$\?$|%\w+%$)/;
const FETCHES_A_VALUE = /^(?:`|\w+(?:\.\w+)+[([]|process\.env\.)/;
const SWITCH_OR_BLANK = /^(?:true|false|null|none|yes|no|ok|read|write|[01]|\.{3}|%s|<[\w-]+>|)$/i;

export const isValueOfSecret = (value: string): boolean =>
  ![VARIABLE, FETCHES_A_VALUE, SWITCH_OR_BLANK].some(other => other.test(value.slice(0, 200)));

/** `openQuote` is one that began earlier in the word, as in `-u "me:two words"`. */
function valueAt(text: string, position: number, openQuote?: string): Span | undefined {
  const opening = openQuote ? '' : (matchFrom(text, OPENING_QUOTE, position)?.[0] ?? '');
  const quote = openQuote ?? opening;
  const start = position + opening.length;
  // A closing quote before a space, a bracket of a structure, or an operator.
  if ((quote ? /^[),;|]*(\s|$)/ : /^[=:[{}(|&;,]/).test(text.slice(start, start + 8))) return undefined;
  if (!isValueOfSecret(text.slice(start, start + 200))) return undefined;
  const extent = quote ? (WITHIN_QUOTES[quote] ?? WITHIN_ESCAPED_QUOTES) : UNQUOTED;
  const word = matchFrom(text, extent, start)?.[0] ?? '';
  // The bracket that ends a subshell or an object is no part of its last word.
  const value = quote || /[({]/.test(word) ? word : word.replace(/[)}`]{1,5}$/, '');
  return isValueOfSecret(value) ? { start, end: start + value.length } : undefined;
}

/** In order, with those that overlap or touch as one. */
export function merged(spans: Span[]): Span[] {
  const apart: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = apart.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else apart.push({ start, end });
  }
  return apart;
}
