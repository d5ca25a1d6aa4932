// The cursor inside YAML's brackets, as in `args: [a]` or `- { type: command }`.
import type { Span } from '../../configuration/tree';
import type { JsonObject } from '../../spec/shape';
import type { Cursor } from './cursor';

/** An object that is open, with the key that is being read and what it holds so far. */
export interface OpenObject {
  key: string;
  values: JsonObject;
}

interface Token extends Span {
  text: string;
  /** Absent for punctuation and comments. */
  scalar?: { quote: string; inside: string };
}

export const QUOTED = /"(?:\\.|[^"\\\n])*"|'(?:''|[^'\n])*'(?!')/;
/** A quote that is still open leaves out the brackets that end its line. */
const UNCLOSED = /["'].*?(?=[ \]}]*$)/;
const WORD = /(?:[^\s,[\]{}:]|:(?![\s,[\]{}]|$))+/.source;
const TOKEN = new RegExp(`#.*|(${QUOTED.source})|(${UNCLOSED.source}|${WORD}(?: +(?!#)${WORD})*)|\\S`, 'gm');

function tokensIn(text: string, { start, end }: Span): Token[] {
  return [...text.slice(start, end).matchAll(TOKEN)].map(({ 0: written, 1: closed, 2: other, index }) => {
    const quote = /^["']/.exec(written)?.[0] ?? '';
    const scalar =
      (closed ?? other) ? { quote, inside: written.slice(quote.length, closed ? -1 : undefined) } : undefined;
    return { text: written, start: start + index, end: start + index + written.length, scalar };
  });
}

/** The tokens, with an empty scalar at the cursor if a key or a value is missing there. */
function withGapAt(tokens: Token[], offset: number): Token[] {
  const index = tokens.findLastIndex(({ end }) => end <= offset);
  const [before, after] = [tokens[index], tokens[index + 1]];
  const opens = before && (/^[[{,]$/.test(before.text) || (before.text === ':' && before.end < offset));
  if (!opens || !/^[\]},]$/.test(after?.text ?? ',')) return tokens;
  return tokens.toSpliced(index + 1, 0, { text: '', start: offset, end: offset, scalar: { quote: '', inside: '' } });
}

/** `span` starts at the opening bracket, and may reach past the closing one. */
export function flowCursor(text: string, span: Span, offset: number, outer: readonly OpenObject[]): Cursor | undefined {
  const tokens = withGapAt(tokensIn(text, span), offset);
  const open = [...outer];
  const brackets: string[] = [];
  let cursor: Cursor | undefined;

  for (const [index, { text: written, start, end, scalar }] of tokens.entries()) {
    const object = open.at(-1);
    if (written === '{') open.push({ key: '', values: {} });
    if (written === '{' || written === '[') brackets.push(written);
    if ((written === '}' || written === ']') && brackets.pop() === '{') open.pop();
    if (brackets.length === 0) break;
    if (!scalar || !object) continue;

    const { quote, inside } = scalar;
    const place = brackets.at(-1) === '[' ? 'item' : tokens[index - 1]?.text === ':' ? 'value' : 'key';
    const at = offset - start - quote.length;
    const isCurrent = at >= 0 && at <= inside.length;
    if (place === 'key') object.key = inside;
    if (place === 'value' || (place === 'key' && !isCurrent))
      object.values[object.key] = place === 'value' ? inside : '';
    if (!isCurrent) continue;
    cursor = {
      place,
      keys: open.slice(0, -1).map(({ key }) => key),
      objects: open.map(({ values }) => values),
      field: place === 'key' ? '' : object.key,
      span: { start, end },
      quote,
      typed: inside.slice(0, at),
      following: inside.slice(at),
      hasColon: place === 'key' && tokens[index + 1]?.text === ':',
      isFlow: true,
    };
  }
  return cursor;
}
