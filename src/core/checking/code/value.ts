import type { ValueOrigin } from './path';
import type { Place } from './place';
import type { Choice, Condition, EarlyEnd, Exit, OutsideValue, PayloadRead } from './reading';

export interface Literal {
  kind: 'literal';
  text: string;
  at?: Place;
  /** Only for a decision, such as "allow". */
  choice?: Choice;
}

export interface Constant {
  kind: 'constant';
  value: number | boolean | null;
  at?: Place;
  origin?: ValueOrigin;
}

/** The parsed payload, or a field of it. */
export interface Field {
  kind: 'field';
  read: PayloadRead;
  /** Only a part of its text. */
  cut?: boolean;
  /** Its backslashes were turned into slashes. */
  slashed?: boolean;
}

export interface ObjectValue {
  kind: 'object';
  /** An entry that is `replaceable` may have been overwritten since, as a default is by saved settings. */
  entries: Map<string, { value: Value; at?: Place; replaceable?: boolean }>;
  /** It may have other keys too. */
  open: boolean;
  at?: Place;
  conditions?: readonly Condition[];
}

export interface FunctionCall {
  args: Value[];
  named: Record<string, Value>;
  at: Place;
  /** The object whose method is called. */
  self?: Value;
  /** It is a statement of its own. */
  resultUnused?: boolean;
}

/** Text of the payload that Claude, a tool or the user wrote. `path` comes from nothing but the name of a file. */
export type InputText = 'path' | 'text';

/** What is known of a value while code is traced. */
export type Value =
  | Literal
  | Constant
  | Field
  | ObjectValue
  /**
   * `onInput` depends on the payload, and `holds` may have its very text. `fails` is a status that is often not 0, which
   * matters under `set -e`.
   */
  | { kind: 'unknown'; onInput?: boolean; holds?: InputText; fails?: Pick<EarlyEnd, 'at' | 'cause'> }
  /** The payload as text, and the command that has changed its backslashes. */
  | { kind: 'stdin'; mangledAt?: Place }
  | { kind: 'outside'; use: OutsideValue }
  /** An exit code on its way to whatever looks at it. */
  | { kind: 'status'; exit: Exit }
  /** The JSON text of a value. */
  | { kind: 'json'; of: Value }
  | { kind: 'regex'; source: string; at?: Place }
  | { kind: 'list'; items: Value[]; open: boolean }
  /** `joined` is a text made of all its parts; `either` is one of them, depending on the way taken. */
  | { kind: 'joined' | 'either'; parts: Value[]; size: number }
  | { kind: 'function'; call(call: FunctionCall): Value; members?: ObjectValue; isGetter?: boolean }
  /** Something of the language or of a package, by its dotted name. */
  | { kind: 'library'; name: string };

// A value may double with each line or branch of a script. Past these sizes, the rest of it is not known.
const MOST_PARTS = 120;
const LONGEST_LIST = 500;
const LONGEST_TEXT = 100_000;

export const UNKNOWN: Value = { kind: 'unknown' };
/** Whatever a program that was not read prints to stderr. */
export const ERRORS: Value = { kind: 'unknown' };
const FROM_INPUT = { kind: 'unknown', onInput: true } as const;
const HOLDING: Record<InputText, Value> = {
  path: { ...FROM_INPUT, holds: 'path' },
  text: { ...FROM_INPUT, holds: 'text' },
};
export const PAYLOAD: Field = { kind: 'field', read: { path: [], places: [], dotted: false, alternatives: [] } };

export const literal = (text: string, at?: Place): Literal => ({ kind: 'literal', text, at });
export const constant = (value: Constant['value'], at?: Place): Constant => ({ kind: 'constant', value, at });
export const list = (items: Value[], open = false): Value =>
  items.length > LONGEST_LIST ? list(items.slice(0, LONGEST_LIST), true) : { kind: 'list', items, open };
export const emptyObject = (at?: Place): ObjectValue => ({ kind: 'object', entries: new Map(), open: false, at });
export const objectWith = (members: Record<string, Value>, open = false): ObjectValue => ({
  ...emptyObject(),
  entries: new Map(Object.entries(members).map(([name, value]) => [name, { value }])),
  open,
});

export const optionsOf = (value: Value): Value[] => (value.kind === 'either' ? value.parts : [value]);
export const partsOf = (value: Value): Value[] => (value.kind === 'joined' ? value.parts : [value]);

export function isOnInput(value: Value): boolean {
  if (value.kind === 'joined' || value.kind === 'either') return value.parts.some(isOnInput);
  if (value.kind === 'json') return isOnInput(value.of);
  return value.kind === 'field' || value.kind === 'stdin' || (value.kind === 'unknown' && !!value.onInput);
}

/** Fields that Claude Code fills in itself. */
const NOT_WRITTEN =
  /^(\w+_(id|type|mode)|\w*transcript_path|cwd|hook_event_name|tool_name|source|trigger|reason|model|message|title|stop_hook_active|duration_ms)$/;

/** The payload's text that a value may hold as it came. */
export function inputIn(value: Value): InputText | undefined {
  if (value.kind === 'joined' || value.kind === 'either') return inputAmong(value.parts);
  if (value.kind === 'json') return inputAmong(leavesOf(value.of));
  if (value.kind === 'unknown') return value.holds;
  if (value.kind !== 'field') return value.kind === 'stdin' ? 'text' : undefined;
  if (NOT_WRITTEN.test(value.read.path[0] ?? '')) return undefined;
  return /path$/i.test(value.read.path.at(-1) ?? '') ? 'path' : 'text';
}

/** All that goes into the JSON text of a value. An object may hold itself. */
function leavesOf(whole: Value): Value[] {
  const found = new Set([whole]);
  for (const value of found) {
    if (value.kind === 'object') for (const entry of value.entries.values()) found.add(entry.value);
    if (value.kind === 'list') for (const item of value.items) found.add(item);
    if (value.kind === 'json') found.add(value.of);
    if ('parts' in value) for (const part of value.parts) found.add(part);
  }
  return [...found].filter(value => value.kind !== 'json' && !('parts' in value));
}

function inputAmong(values: readonly Value[]): InputText | undefined {
  const held = values.map(inputIn);
  return held.includes('text') ? 'text' : held.find(Boolean);
}

/** A value that is computed from these and has none of their text as it came: a test, a count, or the text in quotes. */
export const inert = (...values: Value[]): Value => (values.some(isOnInput) ? FROM_INPUT : UNKNOWN);

/** A value that is computed from these in some way. */
export function derived(...values: Value[]): Value {
  const held = inputAmong(values.flatMap(value => (value.kind === 'list' ? value.items : value)));
  return held ? HOLDING[held] : inert(...values);
}

const sizeOf = (value: Value): number => (value.kind === 'json' ? sizeOf(value.of) : 'size' in value ? value.size : 1);

function composite(kind: 'joined' | 'either', parts: Value[]): Value {
  const size = parts.reduce((sum, part) => sum + sizeOf(part), 0);
  return size > MOST_PARTS ? derived(...parts) : { kind, parts, size };
}

export function either(values: readonly Value[]): Value {
  if (values.every(value => value === values[0])) return values[0] ?? UNKNOWN;
  const options = new Set<Value>();
  for (const value of values) for (const option of optionsOf(value)) options.add(option);
  return composite('either', [...options]);
}

export function joined(values: readonly Value[]): Value {
  const parts: Value[] = [];
  for (const value of values)
    for (const part of partsOf(value)) if (part.kind !== 'literal' || part.text) parts.push(part);
  return parts.length > 1 ? composite('joined', parts) : (parts[0] ?? values[0] ?? literal(''));
}

/** Words with a space between each two, as `echo` and `print` put them. */
export const spaced = (words: readonly Value[]): Value[] =>
  words.flatMap((word, index) => (index > 0 ? [literal(' '), word] : word));

export const mapOptions = (value: Value, map: (option: Value) => Value): Value =>
  value.kind === 'either' ? either(value.parts.map(map)) : map(value);

/** Its text, when that is the same on every way. */
export function textOf(value: Value | undefined): string | undefined {
  if (value?.kind === 'literal') return value.text.length > LONGEST_TEXT ? undefined : value.text;
  if (value?.kind === 'constant') return typeof value.value === 'number' ? String(value.value) : undefined;
  if (value?.kind !== 'joined' && value?.kind !== 'either') return undefined;
  const texts = value.parts.map(textOf);
  if (texts.includes(undefined)) return undefined;
  if (value.kind === 'joined') return texts.join('');
  return new Set(texts).size === 1 ? texts[0] : undefined;
}

/** What it may hold as a list, or else itself. */
export const itemsOf = (value: Value): Value[] =>
  optionsOf(value).flatMap(option =>
    option.kind === 'list' ? [...option.items.flatMap(optionsOf), ...(option.open ? [UNKNOWN] : [])] : [option],
  );

/** The texts that `f"/{name}"` may be, when one of its parts is one of several. Otherwise the value itself. */
export function spelledOut(value: Value): Value[] {
  const parts = partsOf(value);
  const choice = parts.find(({ kind }) => kind === 'either');
  return choice
    ? optionsOf(choice).map(option => joined(parts.map(part => (part === choice ? option : part))))
    : [value];
}

/** A part of a text. A part of a payload field still has that field's quotes and newlines. */
export const cut = (value: Value): Value =>
  mapOptions(value, option => (option.kind === 'field' ? { ...option, cut: true } : derived(option)));

export const mangled = (value: Value, at: Place): Value =>
  mapOptions(value, option => (option.kind === 'stdin' ? { ...option, mangledAt: at } : option));

/** An argument that the code asks for and the hook does not pass. */
export const isUnpassed = (value: Value): boolean => value.kind === 'outside' && value.use.kind === 'argument';

/** What all of the answers agree on. */
export const agreed = <T>(answers: readonly (T | undefined)[]): T | undefined =>
  answers.every(answer => answer === answers[0]) ? answers[0] : undefined;
