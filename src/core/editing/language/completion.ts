import { applyEdits, type TextEdit } from '../../configuration/edit/change';
import { readHookFile, type HookFile } from '../../configuration/hook-file';
import type { Span } from '../../configuration/tree';
import { eventNamed } from '../../spec/events';
import { own } from '../../spec/shape';
import type { Cursor } from './cursor';
import { frontmatterCursor } from './frontmatter-cursor';
import { jsonCursor } from './json-cursor';
import { jsonSnippet, asYaml, escapeIn, withDefaults } from './snippet-text';
import { fieldsAt, structureOffers, type StructureOffer } from './structure-offers';
import { valueOffers, type Surroundings, type ValueOffer } from './value-offers';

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

function fromValue({ value, before, after, ...offer }: ValueOffer, cursor: Cursor, isYaml: boolean): Completion {
  const { quote, span, typed, following } = cursor;
  const [head, tail] = [typed.slice(0, typed.length - before), following.slice(after)];
  const piece = { ...offer, isSnippet: false, alsoEdits: commaBefore(cursor), filter: escapeIn(quote, value) };
  const start = span.start + quote.length + head.length;
  const end = start + before + after;
  if (quote || (isYaml && !NOT_PLAIN.test(head + value + tail))) {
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
