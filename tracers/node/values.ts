// Reads and shows values through property descriptors alone, so that no getter, proxy or toString of the hook runs.
import { types } from 'node:util';
import type { Script } from './scripts';
import { evaluate, type Frame } from './session';

const LONGEST = 2000;
const MOST_NAMES = 12;
const { stringify } = JSON;

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
/** Stands for a value that only running code could give. */
const UNREAD = Symbol();

export function property(owner: unknown, key: string): unknown {
  if (owner === undefined || owner === null) return undefined;
  if (owner === UNREAD) return UNREAD;
  for (let holder: object | null = Object(owner) as object; holder; holder = Reflect.getPrototypeOf(holder)) {
    if (types.isProxy(holder)) return UNREAD;
    const found = Reflect.getOwnPropertyDescriptor(holder, key);
    if (found) return 'value' in found ? found.value : UNREAD;
  }
  return undefined;
}

export function headline(error: unknown): string {
  const parts = [property(error, 'name'), property(error, 'message')].filter(part => typeof part === 'string' && part);
  return parts.length > 0 ? parts.join(': ') : show(error);
}

function list<Item>(items: Iterable<Item>, room: number, showItem: (item: Item, room: number) => string): string {
  let text = '';
  for (const item of items) {
    if (text.length > room) break;
    if (text) text += ', ';
    text += showItem(item, room - text.length);
  }
  return text;
}

function describe(value: unknown, room: number, outer: readonly unknown[]): string {
  if (value === UNREAD || types.isProxy(value) || outer.includes(value) || outer.length > 5) return '…';
  if (typeof value === 'string') return stringify(value.slice(0, LONGEST));
  if (typeof value === 'function') return '[function]';
  if (!isObject(value)) return String(value);
  const inner = (item: unknown, left: number) => describe(item, left, [...outer, value]);
  if (value === process.env) return '[process.env]';
  if (types.isNativeError(value)) return headline(value);
  if (types.isRegExp(value)) return `/${Reflect.get(RegExp.prototype, 'source', value)}/${flagsOf(value)}`;
  if (types.isDate(value)) return Date.prototype.toUTCString.call(value);
  if (Reflect.getPrototypeOf(value) === URL.prototype) return Reflect.get(URL.prototype, 'href', value);
  if (types.isUint8Array(value))
    return `Buffer ${inner((Buffer.prototype as Buffer).toString.call(value, 'utf8', 0, LONGEST), room)}`;
  if (types.isSet(value)) return `Set {${list(Set.prototype.values.call(value), room, inner)}}`;
  if (types.isMap(value)) return `Map {${list(Map.prototype.entries.call(value), room, inner)}}`;
  if (types.isPromise(value)) return '[Promise]';
  if (types.isTypedArray(value)) return '[typed array]';
  if (Array.isArray(value))
    return `[${list(Array.prototype.keys.call(value), room, (index, left) => inner(property(value, String(index)), left))}]`;
  const entry = (key: string, left: number) => `${stringify(key)}: ${inner(property(value, key), left)}`;
  return `{${list(Object.keys(value), room, entry)}}`;
}

const FLAGS = { g: 'global', i: 'ignoreCase', m: 'multiline', s: 'dotAll', u: 'unicode', y: 'sticky' };
const flagsOf = (pattern: RegExp) =>
  Object.entries(FLAGS)
    .flatMap(([flag, name]) => (Reflect.get(RegExp.prototype, name, pattern) ? flag : []))
    .join('');

export const cut = (text: string) => text.slice(0, LONGEST);
const show = (value: unknown) => cut(describe(value, LONGEST, []));

/** esbuild, under tsx, numbers a variable that has the name of an outer one. The innermost has the highest number. */
function spellings({ map, compiled, text }: Script, name: string): string[] {
  if (!map) return [name];
  const numbered = [5, 4, 3, 2].map(number => name + String(number));
  return [...numbered.filter(other => compiled.includes(other) && !text.includes(other)), name];
}

const BUILT_IN = /^(undefined|console|process(\.std\w+)?|JSON|Math|Object|Array|Date|Promise)$/;

/** A function, or a module such as `fs`. */
function isCode(value: unknown): boolean {
  if (typeof value === 'function') return true;
  if (!isObject(value) || types.isProxy(value) || Array.isArray(value) || types.isTypedArray(value)) return false;
  const firstKeys = Object.keys(value).slice(0, 20);
  return firstKeys.filter(key => typeof property(value, key) === 'function').length > 5;
}

const isGlobalGetter = (name: string) => name !== 'process' && property(globalThis, name) === UNREAD;

/** The values of names and paths, without functions and what is out of scope. */
export function read(script: Script, frame: Frame, names: readonly string[]): Record<string, string> | undefined {
  const paths = [...new Set(names)]
    .filter(name => !BUILT_IN.test(name))
    .slice(0, MOST_NAMES)
    .map(name => ({ name, keys: name.split(/[?.[\]]+/).filter(Boolean) }));
  if (paths.length === 0) return undefined;
  const readers = paths.map(({ keys: [root = ''] }) => {
    const attempts = isGlobalGetter(root) ? [] : spellings(script, root);
    return `(() => {${attempts.map(name => `try { return [${name}] } catch {}`).join('')}})()`;
  });
  const roots = evaluate(frame, `[${readers.join()}]`) as ([unknown] | undefined)[] | undefined;
  const values = paths.flatMap(({ name, keys }, index) => {
    const root = roots?.[index];
    const value = root ? keys.slice(1).reduce(property, root[0]) : UNREAD;
    return value === UNREAD || isCode(value) ? [] : [[name, show(value)] as const];
  });
  return values.length > 0 ? Object.fromEntries(values) : undefined;
}
