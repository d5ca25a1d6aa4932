import type { Span } from '../config/tree';
import type { Key, ObjectLiteral } from './reading';

export interface Token extends Span {
  kind: 'string' | 'word' | 'mark' | 'comment';
  /** Of a string, without its quotes. */
  text: string;
}

// What is never closed runs to the end, or each opening mark would start another search for it.
const STRINGS = String.raw`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?`;
const REGEX = String.raw`(?<=[=(,:!&|?[] ?)/(?![*/])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}/`;
const TEMPLATE = '`(?:\\\\[^]|[^`\\\\])*`?';
const lexer = (comment: string, strings: string) => new RegExp(String.raw`(${comment})|(${strings})|([\w$]+)|\S`, 'g');

const LEXERS = {
  python: lexer('#.*', `"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|${STRINGS}`),
  javascript: lexer(String.raw`//.*|/\*[^]*?(?:\*/|$)|^#!.*`, `${STRINGS}|${TEMPLATE}|${REGEX}`),
  json: lexer('(?!)', String.raw`"(?:\\.|[^"\\])*"?`),
};

/** Just enough of a language to tell code from strings and comments. */
export function tokenize(text: string, language: keyof typeof LEXERS, offset = 0): Token[] {
  return Array.from(text.matchAll(LEXERS[language]), ({ 0: whole, 1: comment, 2: string, 3: word, index }): Token => {
    const start = offset + index + (string ? 1 : 0);
    const inner = string ? string.slice(1, -1).trimEnd() : whole;
    const kind = comment ? 'comment' : string ? 'string' : word ? 'word' : 'mark';
    return { kind, text: inner, start, end: start + inner.length };
  });
}

export const isMark = (token: Token | undefined, marks: string): boolean =>
  token?.kind === 'mark' && marks.includes(token.text);

const DEEPEST = 4;
const MOST_TOKENS = 2000;

/** Reads the JSON, jq, Python or JavaScript object that opens at `first`. Also gives the index of its end. */
export function objectAt(tokens: readonly Token[], first: number, depth = 0): [ObjectLiteral, number] | undefined {
  const keys: Key[] = [];
  let [open, nesting] = [false, 0];
  for (let index = first + 1; index < first + MOST_TOKENS; index++) {
    const [before, token, after, value] = tokens.slice(index - 1, index + 3);
    if (!token) break;
    if (nesting === 0 && isMark(token, '}'))
      return [{ start: tokens[first]?.start ?? 0, end: token.end, keys, open }, index];
    if (nesting === 0 && isMark(before, '{,')) {
      if (token.kind === 'mark') open = true;
      else {
        const key: Key = { name: token.text, start: token.start, end: token.end };
        keys.push(key);
        if (isMark(after, ':') && value?.kind === 'string' && isMark(tokens[index + 3], ',}')) key.text = value.text;
        const inner =
          isMark(after, ':') && isMark(value, '{') && depth < DEEPEST && objectAt(tokens, index + 2, depth + 1);
        if (inner) [key.object, index] = [isMark(tokens[inner[1] + 1], ',}') ? inner[0] : undefined, inner[1]];
      }
    }
    if (isMark(token, '{[(')) nesting++;
    if (isMark(token, '}])')) nesting--;
  }
  return undefined;
}
