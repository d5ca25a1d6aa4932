import { getLocation, parse } from 'jsonc-parser';
import { frontmatterSpan } from '../config/parse-frontmatter';
import type { Span } from '../config/tree';
import { isObject, valueAt, type JsonObject } from '../spec/shape';

/** Where the cursor is in text that may be half typed, in the same terms for JSON and YAML. */
export interface Cursor {
  /** The keys that lead to the cursor's object, without the lists on the way. */
  keys: string[];
  /** What that object and those around it hold so far, outermost first. */
  objects: JsonObject[];
  /** The key whose value is being typed. Absent while a key is being typed. */
  field?: string;
  /** The key or the value so far, up to the cursor and without its quote. */
  typed: string;
  /** The quote that is open at the cursor. */
  quote: string;
  /** What a whole new key or value would replace. */
  span: Span;
  /** A colon follows the key already. */
  hasColon: boolean;
  /** In JSON, a further entry follows with no comma before it. */
  needsComma?: boolean;
  /** In YAML, the line does not start a list item, though this object must be in a list. */
  needsDash?: boolean;
}

export function jsonCursor(text: string, offset: number): Cursor {
  const { path, isAtPropertyKey, previousNode } = getLocation(text, offset);
  const touched = previousNode && offset <= previousNode.offset + previousNode.length ? previousNode : undefined;
  const start =
    touched?.offset ?? offset - (/\w*$/.exec(text.slice(Math.max(0, offset - 80), offset))?.[0].length ?? 0);
  const token = text.slice(start, start + (touched?.length ?? 0));
  const end = /^"(\\.|[^"\\])*"$/.test(token) ? start + token.length : offset;
  const quote = text[start] === '"' && start < offset ? '"' : '';

  const last = path.findLastIndex(step => typeof step === 'string');
  const root: unknown = parse(text);
  const at = (length: number) => path.slice(0, length).reduce((value, step) => valueAt(value, String(step)), root);
  const rest = text.slice(end, end + 200).trimStart();
  return {
    keys: path.slice(0, Math.max(0, last)).filter(step => typeof step === 'string'),
    objects: path
      .flatMap((step, index) => (typeof step === 'string' ? [at(index)] : []))
      .map(value => (isObject(value) ? value : {})),
    field: isAtPropertyKey ? undefined : String(path[last] ?? ''),
    typed: text.slice(start + quote.length, offset),
    quote,
    span: { start, end },
    hasColon: rest.startsWith(':'),
    needsComma: rest.startsWith('"'),
  };
}

interface Mapping {
  column: number;
  inList: boolean;
  key: string;
  values: JsonObject;
}

/** By indentation alone, since YAML that is half typed seldom parses. */
export function frontmatterCursor(text: string, offset: number): Cursor | undefined {
  const span = frontmatterSpan(text);
  if (!span || offset < span.start || offset >= span.end) return undefined;
  const open: Mapping[] = [];
  let cursor: Cursor | undefined;

  for (const { 0: line, index } of text.slice(span.start, span.end).matchAll(/^.*/gm)) {
    const start = span.start + index;
    const isCurrent = !cursor && start <= offset && offset <= start + line.length;
    const [, lead = '', key = '', colon = '', value = ''] = /^([ \t]*(?:- +)?)([\w-]*)(: *)?(.*)/.exec(line) ?? [];
    if (!isCurrent && !colon) continue;
    const [column, inList] = [isCurrent ? Math.min(lead.length, offset - start) : lead.length, lead.includes('-')];
    while ((open.at(-1)?.column ?? -1) > column - (inList ? 1 : 0)) open.pop();
    const mapping = open.find(other => other.column === column) ?? { column, inList, key, values: {} };
    if (!open.includes(mapping)) open.push(mapping);
    mapping.key = key;
    if (colon) mapping.values[key] = value.trim().replace(/^(["'])(.*)\1$/, '$2');
    if (!isCurrent) continue;

    const valueStart = start + lead.length + key.length + colon.length;
    const inValue = colon.length > 1 && offset >= valueStart;
    const quote = inValue && offset > valueStart ? (/^["']/.exec(value)?.[0] ?? '') : '';
    const from = inValue ? valueStart : start + column;
    if (!inValue && offset > from + key.length) return undefined;
    cursor = {
      keys: open.slice(0, -1).map(outer => outer.key),
      objects: open.map(outer => outer.values),
      field: inValue ? key : undefined,
      typed: text.slice(from + quote.length, offset),
      quote,
      span: { start: from, end: inValue ? offset : Math.max(offset, start + lead.length + key.length) },
      hasColon: colon !== '',
      needsDash: !mapping.inList,
    };
  }
  return cursor;
}
