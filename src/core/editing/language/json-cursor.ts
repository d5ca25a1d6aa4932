import { createScanner, parse } from 'jsonc-parser';
import type { Span } from '../../configuration/tree';
import { isObject, type JsonObject } from '../../spec/shape';
import type { Cursor } from './cursor';

interface Token extends Span {
  text: string;
}

/** An object or a list that is open, with the key or the index that is being read in it. */
type Open = { key: string } | { index: number };

const CLOSED_STRING = /^"(\\.|[^"\\])*"$/;
const isMark = ({ text }: Token) => /^[{}[\]:,]$/.test(text);
const isComment = ({ text }: Token) => /^\/[/*]/.test(text);
const startsValue = (token?: Token) => !!token && !/^[}\]:,]$/.test(token.text);
const endsValue = (token: Token) => !/^[{[:,]$/.test(token.text);

function tokensOf(text: string, from = 0): Token[] {
  const scanner = createScanner(text);
  scanner.setPosition(from);
  const tokens: Token[] = [];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const [start, end] = [scanner.getTokenOffset(), scanner.getPosition()];
    if (text.slice(start, end).trim()) tokens.push({ start, end, text: text.slice(start, end) });
  }
  return tokens;
}

function openAfter(tokens: Token[]): Open[] {
  const open: Open[] = [];
  tokens.forEach(({ text }, index) => {
    const inner = open.at(-1);
    if (text === '{' || text === '[') open.push(text === '{' ? { key: '' } : { index: 0 });
    else if (text === '}' || text === ']') open.pop();
    else if (text === ',' && inner && 'index' in inner) inner.index++;
    else if (text === ':' && inner && 'key' in inner) inner.key = tokens[index - 1]?.text.slice(1, -1) ?? '';
  });
  return open;
}

function objectsAlong(open: Open[], root: unknown): JsonObject[] {
  let value = root;
  return open.flatMap(step => {
    const outer = isObject(value) ? value : {};
    value = 'key' in step ? outer[step.key] : Array.isArray(value) ? value[step.index] : undefined;
    return 'key' in step ? [outer] : [];
  });
}

/** Nothing in a comment, or where no key or value can stand. */
export function jsonCursor(text: string, offset: number): Cursor | undefined {
  const tokens = tokensOf(text);
  const touched = tokens.find(token => token.start <= offset && offset <= token.end && !isMark(token));
  const isClosed = CLOSED_STRING.test(touched?.text ?? '');
  if (touched && (isComment(touched) || offset === touched.start || (isClosed && offset === touched.end))) return;
  const quote = touched?.text.startsWith('"') ? '"' : '';
  // A string with no end runs over the brackets that follow it.
  const span = { start: touched?.start ?? offset, end: touched && (isClosed || !quote) ? touched.end : offset };

  const before = tokens.filter(token => token.end <= span.start && !isComment(token));
  const [next, afterNext] = tokensOf(text, span.end).filter(token => !isComment(token));
  const open = openAfter(before);
  const [previous, inner, outer] = [before.at(-1), open.at(-1), open.at(-2)];
  if (!previous || !inner || ('index' in inner && !(outer && 'key' in outer))) return;

  const place = 'index' in inner ? 'item' : previous.text === ':' ? 'value' : 'key';
  const hasColon = next?.text === ':';
  if (hasColon && (place !== 'key' || !touched)) return;
  if (place === 'value' && startsValue(next) && afterNext?.text !== ':') return;
  if (endsValue(previous) && previous.end === span.start) return;

  const keys = open.flatMap(step => ('key' in step ? step.key : []));
  const brackets = previous.text + (next?.text ?? '');
  return {
    place,
    keys: keys.slice(0, -1),
    objects: objectsAlong(open, parse(text.slice(0, span.start) + standIn(place, hasColon) + text.slice(span.end))),
    field: place === 'key' ? '' : (keys.at(-1) ?? ''),
    span,
    quote,
    typed: text.slice(span.start + quote.length, offset),
    following: text.slice(offset, isClosed ? span.end - 1 : span.end),
    hasColon,
    commaAt: endsValue(previous) ? previous.end : undefined,
    needsComma: startsValue(next),
    isEnclosed: ['{}', '[]'].includes(brackets) && !text.slice(previous.end, next?.start).includes('\n'),
  };
}

/** Takes the place of half-typed text, which would hide the entries after it from the parser. */
const standIn = (place: Cursor['place'], hasColon: boolean) => (place === 'key' && !hasColon ? '' : '""');
