import { join } from 'pathe';
import { own, sameFor } from '../../../spec/shape';
import { isEscaping } from '../executed';
import {
  constant,
  cut,
  derived,
  either,
  inert,
  isUnpassed,
  itemsOf,
  joined,
  list,
  literal,
  mapOptions,
  textOf,
  UNKNOWN,
  type FunctionCall,
  type Literal,
  type Value,
} from '../value';
import { callBack, callNow } from './functions';
import { mayOverwrite, memberOf, noteChange, orElse } from './members';
import { library, type Runtime } from './runtime';
import { contains } from './truth';

type Method = (runtime: Runtime, self: Value, call: FunctionCall) => Value;

const same: Method = (_, self) => self;

const slices: Method = (_, self) => (self.kind === 'list' ? list(self.items, true) : cut(self));

/** It names the same file, but is no pattern that stands in the code. */
export const madeAbsolute = (path: Value): Value =>
  mapOptions(path, option => (option.kind === 'literal' ? literal(option.text) : option));

const resolves: Method = (_, self) => madeAbsolute(self);

const compares =
  (how: 'prefix' | 'suffix' | 'regex'): Method =>
  ({ trace }, self, { args: [pattern = UNKNOWN] }) => {
    trace.compare(self, how, pattern);
    return inert(self, pattern);
  };

/** `pattern.test(text)`, and `text.match(pattern)` in JavaScript. Python's `match` is tied to the start. */
const searches =
  (anchor = ''): Method =>
  (runtime, self, { args: [other = UNKNOWN] }) => {
    const [subject, pattern] = self.kind === 'regex' ? [other, self] : [self, other];
    if (pattern.kind === 'regex')
      runtime.trace.compare(subject, 'regex', {
        ...pattern,
        source: (runtime.isPython ? anchor : '') + pattern.source,
      });
    return derived(self, other);
  };

const includes: Method = (runtime, self, { args: [item = UNKNOWN] }) => contains(runtime, item, self);

const get: Method = (runtime, self, { args: [key = UNKNOWN, fallback], at }) => {
  const value = memberOf(runtime, self, { key, dotted: false, keyAt: (key.kind === 'literal' && key.at) || at, at });
  return fallback ? orElse(runtime, value, fallback) : value;
};

const adds: Method = (runtime, self, { args }) => {
  if (self.kind === 'field') noteChange(runtime, self, args.length > 1 ? textOf(args[0]) : undefined);
  if (self.kind === 'object') self.open = true;
  if (self.kind === 'list') self.items = [...self.items, ...args.flatMap(itemsOf)].slice(0, MOST_ITEMS);
  if (self.kind === 'list') self.open = true;
  // `pop` gives an item.
  return derived(self);
};
const MOST_ITEMS = 100;

const update: Method = (runtime, self, call) => {
  if (self.kind === 'object') mayOverwrite(self, call.args[0]);
  return adds(runtime, self, call);
};

/** `map` gives what its callback returns, and `filter` gives the items themselves. */
const visits =
  (gives: 'results' | 'items'): Method =>
  (runtime, self, { args: [callback], at }) => {
    // As in `[a, b].find(Boolean)`, the code takes whichever field is there.
    if (self.kind === 'list') runtime.trace.alternatives(self.items);
    const result = callBack(runtime, callback, [self.kind === 'list' ? either(itemsOf(self)) : derived(self)], at);
    const isMapped = gives === 'results' && callback?.kind === 'function';
    return isMapped ? derived(result, inert(self)) : derived(inert(result), self);
  };

/** The text of chunks that were collected in a list is that of stdin. The same goes for the arguments. */
export const concatenated = (parts: Value): Value =>
  itemsOf(parts).find(part => part.kind === 'stdin' || isUnpassed(part)) ?? derived(...itemsOf(parts));

const joins: Method = ({ isPython }, self, { args: [other = literal(',')] }) => {
  const [parts, separator] = isPython ? [other, self] : [self, other];
  const isWrittenOut = parts.kind === 'list' && !parts.open && parts.items[0]?.kind === 'literal';
  return isWrittenOut ? joined(parts.items.flatMap(item => [separator, item]).slice(1)) : concatenated(parts);
};

/** Dropping a byte order mark, or turning Windows' backslashes into slashes, leaves a field what it was. */
const tidies: Method = (runtime, self, { args, at }) => {
  const [pattern, replacement] = args;
  if (replacement?.kind === 'function')
    return derived(self, callBack(runtime, replacement, [derived(self), derived(self)], at));
  const found = (pattern?.kind === 'regex' ? pattern.source : textOf(pattern)) ?? '';
  if (/^\\+$/.test(found) && textOf(replacement) === '/')
    return mapOptions(self, option => (option.kind === 'field' ? { ...option, slashed: true } : option));
  if (isEscaping(`${found} ${textOf(replacement)}`)) return inert(self);
  const isHarmless = !pattern || /feff|\uFEFF/i.test(found);
  return isHarmless ? self : derived(self, ...args);
};

/** Fills in `%s` or `{}`. The pieces keep the place of the whole text. */
export function interpolated({ text, at }: Literal, hole: RegExp, args: Value[]): Value {
  const place = at && { ...at, inexact: true };
  return joined(
    text
      .split(hole)
      .flatMap((piece, index) => [...(index > 0 ? [args[index - 1] ?? UNKNOWN] : []), literal(piece, place)]),
  );
}

const format: Method = (_, self, { args, named }) => {
  if (self.kind !== 'literal') return derived(self, ...args);
  const fillings: Value[] = [];
  const text = self.text.replace(/\{\{|\}\}|\{(\w*)(?:[!:][^{}]*)?\}/g, (found, name?: string) => {
    if (name === undefined) return found.slice(1);
    fillings.push(named[name] ?? args[name ? Number(name) : fillings.length] ?? UNKNOWN);
    return '\0';
  });
  return interpolated({ ...self, text }, /\0/, fillings);
};

const fromEntries = (owner: Value, pick: (key: Value, value: Value) => Value): Value =>
  owner.kind === 'object'
    ? list(
        Array.from(owner.entries, ([name, { value, at }]) => pick(literal(name, at), value)),
        owner.open,
      )
    : derived(owner);

export const pairsOf = (owner: Value): Value => fromEntries(owner, (key, value) => list([key, value]));
export const entryValues = (owner: Value): Value => fromEntries(owner, (_, value) => value);

const opens: Method = ({ trace }, self, { at }) => {
  trace.looksFor(self, at);
  return UNKNOWN;
};

/** The methods of texts, lists, dictionaries, paths and promises, in both languages. */
export const METHODS: Readonly<Record<string, Method>> = {
  ...sameFor('strip rstrip trim trimEnd lower toLowerCase toString decode encode copy', same),
  ...sameFor('slice substring substr', slices),
  ...sameFor('resolve absolute', resolves),
  ...sameFor('startswith startsWith is_relative_to', compares('prefix')),
  ...sameFor('endswith endsWith', compares('suffix')),
  ...sameFor('test exec search', searches()),
  ...sameFor('match fullmatch', searches('^')),
  ...sameFor('includes has', includes),
  ...sameFor('append push extend add insert unshift setdefault set pop', adds),
  update,
  ...sameFor('some every find filter forEach', visits('items')),
  ...sameFor('map flatMap', visits('results')),
  ...sameFor('exists is_file is_dir read_text', opens),
  get,
  open: () => library('io.TextIOWrapper'),
  items: (_, self) => pairsOf(self),
  values: (_, self) => entryValues(self),
  format,
  join: joins,
  ...sameFor('replace replaceAll lstrip', tidies),
  joinpath: (_, self, { args }) => joinedPath([self, ...args]),
  then: (runtime, self, { args: [done, failed], at }) => {
    callBack(runtime, failed, [UNKNOWN], at, 'error');
    // As in `.then(process.exit)`.
    const known = done?.kind === 'library' ? own(runtime.dialect.functions, done.name) : undefined;
    return known?.(runtime, { args: [self], named: {}, at }) ?? callNow(done, [self], at);
  },
  catch: (runtime, self, { args: [failed], at }) => {
    callBack(runtime, failed, [UNKNOWN], at, 'error');
    return self;
  },
  finally: (_, self, { args: [last], at }) => {
    callNow(last, [], at);
    return self;
  },
  isatty: () => constant(false),
};

export function joinedPath(parts: readonly Value[]): Value {
  const texts = parts.map(textOf);
  if (parts.length === 1)
    return parts[0]?.kind === 'field' ? parts[0] : texts[0] === undefined ? derived(...parts) : (parts[0] ?? UNKNOWN);
  return texts.includes(undefined) ? derived(...parts) : literal(join(...(texts as string[])));
}
