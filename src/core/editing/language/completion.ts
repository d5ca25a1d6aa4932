import { applyEdits, type TextEdit } from '../../configuration/edit/change';
import { readHookFile, type HookFile } from '../../configuration/hook-file';
import type { Span } from '../../configuration/tree';
import { eventNamed } from '../../spec/events';
import { isObject, own, type JsonObject } from '../../spec/shape';
import type { Cursor } from './cursor';
import { frontmatterCursor } from './frontmatter-cursor';
import { jsonCursor } from './json-cursor';
import { fieldsAt, structureOffers, type StructureOffer } from './structure-offers';
import { valueOffers, type Surroundings, type ValueOffer } from './value-offers';

/** Text as it must be written inside that quote, in JSON or YAML. */
function escapeIn(quote: string, text: string): string {
  if (quote === '"') return JSON.stringify(text).slice(1, -1);
  return quote ? text.replaceAll("'", "''") : text;
}

/** A snippet as it stands when it is accepted and nothing more is typed. */
export const withDefaults = (snippet: string): string =>
  snippet.replace(/\$\{\d\|([^,|]*).*?\|\}|\$\{\d:?(.*?)\}|\$\d/g, '$1$2');

/** The editor turns each tab into its own indentation. */
function jsonSnippet(entries: JsonObject, { place, field, isEnclosed }: Cursor): string {
  const object = JSON.stringify(entries, null, '\t')
    .replace(/"\^(.*?)"/g, '$1')
    .replace('{}', () => '{\n\t\t$1\n\t}');
  const text = place === 'item' ? object : object.slice(3, -2).replaceAll('\n\t', '\n');
  if (place === 'value') return text.slice(`"${field}": `.length);
  return isEnclosed ? `\n\t${text.replaceAll('\n', '\n\t')}\n` : text;
}

const yamlScalar = (value: unknown) =>
  String(value).startsWith('$') ? `'${String(value)}'` : String(value).replace(/^\^/, '');

function inBrackets(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inBrackets).join(', ')}]`;
  return isObject(value) ? `{ ${flowEntries(value) || '$1'} }` : yamlScalar(value);
}

const flowEntries = (entries: JsonObject): string =>
  Object.entries(entries)
    .map(([key, value]) => `${key}: ${inBrackets(value)}`)
    .join(', ');

function yamlLines(value: unknown): string[] {
  if (Array.isArray(value))
    return value.flatMap(item => yamlLines(item).map((line, index) => (index ? '  ' : '- ') + line));
  if (!isObject(value)) return [yamlScalar(value)];
  return Object.entries(value).flatMap(([key, inner]) => {
    const lines = yamlLines(inner);
    if (typeof inner !== 'object') return `${key}: ${lines.join()}`;
    // With nothing under it a key holds null, which only `hooks` may.
    if (lines.length === 0 && key !== 'hooks') return `${key}: {$1}`;
    return [`${key}:`, ...(lines.length > 0 ? lines : ['$1']).map(line => `  ${line}`)];
  });
}

function asYaml(entries: JsonObject, { place, field, keys, needsDash, isFlow, column = 0 }: Cursor): string {
  if (place === 'item') return inBrackets(entries);
  const text = isFlow
    ? flowEntries(entries)
    : yamlLines(needsDash && keys.length >= 2 ? [entries] : entries).join(`\n${' '.repeat(column)}`);
  return place === 'value' ? text.slice(`${field}:`.length).replace(/^ /, '') : text;
}

export interface Completion {
  label: string;
  kind: 'key' | 'value' | 'file';
  /** Markdown. */
  documentation?: string;
  text: string;
  isSnippet: boolean;
  span: Span;
  /** What the text between the start of `span` and the cursor is matched against. */
  filter: string;
  /** The comma that the entry before this one lacks. */
  alsoEdits: TextEdit[];
}

const commaBefore = ({ commaAt }: Cursor) => (commaAt ? [{ start: commaAt, end: commaAt, text: ',' }] : []);
const commaAfter = ({ needsComma }: Cursor) => (needsComma ? ',' : '');

function fromStructure({ label, documentation, entries }: StructureOffer, cursor: Cursor, isYaml: boolean): Completion {
  const keyAlone = isYaml ? label : `"${label}"`;
  return {
    label,
    kind: cursor.place === 'key' ? 'key' : 'value',
    documentation,
    text: cursor.hasColon ? keyAlone : (isYaml ? asYaml : jsonSnippet)(entries, cursor) + commaAfter(cursor),
    isSnippet: true,
    span: cursor.span,
    filter: cursor.quote + label,
    alsoEdits: commaBefore(cursor),
  };
}

/** YAML reads such text as something else unless it is in quotes. */
const NOT_PLAIN = /^[^\w./]|:( |$)| #/;
const NOT_PLAIN_IN_BRACKETS = new RegExp(`${NOT_PLAIN.source}|[,[\\]{}]`);

function fromValue({ value, before, after, ...offer }: ValueOffer, cursor: Cursor, isYaml: boolean): Completion {
  const { quote, span, typed, following } = cursor;
  const [head, tail] = [typed.slice(0, typed.length - before), following.slice(after)];
  const piece = { ...offer, isSnippet: false, alsoEdits: commaBefore(cursor), filter: escapeIn(quote, value) };
  const start = span.start + quote.length + head.length;
  const end = start + before + after;
  const notPlain = cursor.isFlow ? NOT_PLAIN_IN_BRACKETS : NOT_PLAIN;
  if (quote || (isYaml && !notPlain.test(head + value + tail))) {
    // The cursor stays inside the quotes, where a snippet's next stop is still a Tab away.
    const closing = end === span.end ? quote + commaAfter(cursor) : '';
    return { ...piece, span: { start, end }, text: piece.filter + closing };
  }
  const mark = isYaml ? "'" : '"';
  const text = mark + escapeIn(mark, head + value + tail) + mark + commaAfter(cursor);
  return { ...piece, span, text, filter: head + value };
}

/** The file once a completion is accepted and nothing more is typed. */
export const accepted = (text: string, item: Completion): string =>
  applyEdits(text, [...item.alsoEdits, { ...item.span, text: item.isSnippet ? withDefaults(item.text) : item.text }]);

/** Leaves out what would add a fault to the file. */
function harmless(items: Completion[], { source, text }: HookFile, { span, hasColon }: Cursor): Completion[] {
  const faultsIn = (text: string) => {
    const { problems } = readHookFile(source, { text });
    return problems.some(({ kind }) => kind === 'syntax') ? Infinity : problems.length;
  };
  const faults = items.map(item => faultsIn(accepted(text, item)));
  // Half a key is a fault of its own. A key that has its value is being corrected, so only the best will do.
  const others = hasColon ? faults : [faultsIn(applyEdits(text, [{ ...span, text: '' }]))];
  const allowed = Math.min(faultsIn(text), ...others);
  return items.filter((_, index) => (faults[index] ?? 0) <= allowed);
}

export function completionsAt(file: HookFile, offset: number, surroundings: Surroundings): Completion[] {
  const { source, text } = file;
  const isYaml = source.format === 'frontmatter';
  const cursor = isYaml ? frontmatterCursor(text, offset) : jsonCursor(text, offset);
  if (!cursor || source.format === 'switched-off') return [];
  const [top, eventName = ''] = [...cursor.keys, cursor.field];
  const event = top === 'hooks' ? eventNamed(eventName) : undefined;
  const fields = fieldsAt(cursor, event, source);

  const structure = structureOffers(cursor, event, fields).map(offer => fromStructure(offer, cursor, isYaml));
  const takesText = own(fields, cursor.field)?.type === (cursor.place === 'item' ? 'array' : 'string');
  const offers = event && takesText ? valueOffers(cursor, event, source, surroundings) : [];
  const values = offers.map(offer => fromValue(offer, cursor, isYaml));

  // Only reading the result tells whether a key suits the value that is there, or what YAML makes of a line.
  if (structure.length > 0) return isYaml || cursor.hasColon ? harmless(structure, file, cursor) : structure;
  // There may be hundreds of scripts, and all are written alike.
  return isYaml && harmless(values.slice(0, 1), file, cursor).length === 0 ? [] : values;
}
