import { frontmatterSpan } from '../../configuration/parse-frontmatter';
import type { Cursor } from './cursor';
import { flowCursor, QUOTED, type OpenObject } from './flow-cursor';

interface Mapping extends OpenObject {
  column: number;
  inList: boolean;
}

const LINE = /^([ \t]*(?:- +)?)([\w-]*)(:(?: +|$))?(.*)/;
const STARTS_QUOTED = new RegExp(`^(?:${QUOTED.source})`);
/** A block, a collection in brackets, an anchor, an alias, a tag or a comment. */
const NOT_A_SCALAR = /^[|>[{&*!#]/;

type Scalar = Pick<Cursor, 'span' | 'quote' | 'typed' | 'following'>;

/** The value that `rest` begins with, if the cursor is in it. */
function scalarAt(rest: string, start: number, offset: number): Scalar | undefined {
  const at = offset - start;
  const quote = /^["']/.exec(rest)?.[0] ?? '';
  const closed = STARTS_QUOTED.exec(rest)?.[0];
  const written = closed ?? (quote ? rest : rest.replace(/ +#.*/, ''));
  const inside = closed ? closed.slice(0, -1) : written.slice(0, at) + written.slice(at).trimEnd();
  if (NOT_A_SCALAR.test(rest) || at < quote.length || at > inside.length) return undefined;
  const span = { start, end: start + (closed ?? inside).length };
  return { span, quote, typed: inside.slice(quote.length, at), following: inside.slice(at) };
}

function cursorOnLine(line: string, start: number, offset: number, open: Mapping[]): Cursor | undefined {
  const [, lead = '', key = '', colon = '', value = ''] = LINE.exec(line) ?? [];
  const keys = open.slice(0, -1).map(outer => outer.key);
  const objects = open.map(outer => outer.values);
  const keyStart = line.trim() ? start + lead.length : offset;
  const keyEnd = keyStart + key.length;

  if (keys.at(-1) === 'args' && lead.includes('-')) {
    const scalar = scalarAt(line.slice(lead.length), keyStart, offset);
    const list = { keys: keys.slice(0, -1), objects: objects.slice(0, -1), field: 'args' };
    return scalar && { place: 'item', ...list, ...scalar, hasColon: false };
  }
  if (colon.length > 1 && offset > keyEnd) {
    const scalar = scalarAt(value, keyEnd + colon.length, offset);
    return scalar && { place: 'value', keys, objects, field: key, ...scalar, hasColon: false, column: lead.length };
  }
  if (offset < keyStart || offset > keyEnd || (!colon && value.trim())) return undefined;
  return {
    place: 'key',
    keys,
    objects,
    field: '',
    span: { start: keyStart, end: keyEnd },
    quote: '',
    typed: key.slice(0, offset - keyStart),
    following: key.slice(offset - keyStart),
    hasColon: colon !== '',
    column: keyStart - start,
    needsDash: !open.at(-1)?.inList,
  };
}

/** Where the lines end that are indented further than `column`, or that close a bracket. */
function endOfNested(text: string, start: number, column: number): number {
  const nested = new RegExp(`.*(\\r?\\n( {${column + 1}}| *[\\]}]).*)*`, 'y');
  nested.lastIndex = start;
  return start + (nested.exec(text)?.[0].length ?? 0);
}

/** By indentation alone, since YAML that is half typed seldom parses. */
export function frontmatterCursor(text: string, offset: number): Cursor | undefined {
  const span = frontmatterSpan(text);
  if (!span || offset < span.start || offset >= span.end) return undefined;
  const open: Mapping[] = [];
  let cursor: Cursor | undefined;
  let inBrackets: Cursor | undefined;

  for (const { 0: line, index } of text.slice(span.start, span.end).matchAll(/^.*/gm)) {
    const start = span.start + index;
    const isCurrent = start <= offset && offset <= start + line.length;
    const [, lead = '', key = '', colon = '', value = ''] = LINE.exec(line) ?? [];
    const opensBracket = /^[[{]/.test(value) && (colon !== '' || key === '');
    if (!isCurrent && !colon && !opensBracket) continue;
    const [column, inList] = [line.trim() ? lead.length : offset - start, lead.includes('-')];
    while ((open.at(-1)?.column ?? -1) > column - (inList ? 1 : 0)) open.pop();
    const lookInBrackets = (outer: OpenObject[], owner: number) => {
      const from = start + line.length - value.length;
      return from < offset
        ? flowCursor(text, { start: from, end: endOfNested(text, from, owner) }, offset, outer)
        : undefined;
    };
    if (opensBracket && !colon) {
      const outer = open.filter(other => other.column < column);
      inBrackets ??= lookInBrackets(outer, outer.at(-1)?.column ?? 0);
      continue;
    }
    const mapping = open.find(other => other.column === column) ?? { column, inList, key, values: {} };
    if (!open.includes(mapping)) open.push(mapping);
    mapping.key = key;
    if (opensBracket) inBrackets ??= lookInBrackets(open, column);
    if (isCurrent) cursor = cursorOnLine(line, start, offset, open);
    const isBeingTyped = isCurrent && cursor?.place === 'key';
    if (colon && !isBeingTyped)
      mapping.values[key] = STARTS_QUOTED.exec(value)?.[0].slice(1, -1) ?? value.replace(/ +#.*/, '').trim();
  }
  return inBrackets ?? cursor;
}
