import { dirname } from 'pathe';
import { noteFallback, noteName } from '../notes';
import type { Place } from '../place';
import {
  constant,
  derived,
  either,
  inert,
  itemsOf,
  list,
  literal,
  mapOptions,
  optionsOf,
  textOf,
  UNKNOWN,
  type Field,
  type ObjectValue,
  type Value,
} from '../value';
import { library, placeIn, type LexicalScope, type Runtime } from './runtime';
import type { Expression, ExpressionOf } from './syntax';

const ENVIRONMENT = /^(os\.environ|process\.env)$/;
const ARGUMENTS = /^(sys|process)\.argv$/;

export function variable({ process, trace }: Runtime, name: string, at: Place): Value {
  return process.env.get(name) ?? trace.outside('variable', name, at);
}

/** An argument of the script, counted from 1. 0 is the script. */
export function argument({ process, trace }: Runtime, index: number, at: Place): Value {
  return (
    process.args[index] ??
    (process.argsOpen || index < 1 ? UNKNOWN : trace.outside('argument', `argument ${index}`, at))
  );
}

export const isArguments = (value: Value): boolean => value.kind === 'library' && ARGUMENTS.test(value.name);

/** The arguments of a script that asks for them all. With none passed, it still expects a first one. */
export function expectedArguments(runtime: Runtime, at: Place): Value {
  const { args, argsOpen } = runtime.process;
  return list(args.length > 1 || argsOpen ? args.slice(1) : [argument(runtime, 1, at)], argsOpen);
}

/** `sys.argv` or `process.argv` as a list of the script's arguments. Any other value stays as it is. */
export function argumentList({ process }: Runtime, value: Value): Value {
  return isArguments(value) ? list(process.args.slice(1), process.argsOpen) : value;
}

export function propertyOf({ entries, open }: ObjectValue, name: string | undefined): Value {
  if (name === undefined) return either([...[...entries.values()].map(({ value }) => value), UNKNOWN]);
  const entry = entries.get(name);
  if (entry?.replaceable) return either([entry.value, UNKNOWN]);
  return entry?.value ?? (open ? UNKNOWN : constant(null));
}

/** Notes that the code may have set any key of an object, or any that `source` has. */
export function mayOverwrite(object: ObjectValue, source: Value = UNKNOWN): void {
  const maySet = (name: string) =>
    optionsOf(source).some(option =>
      option.kind === 'object' ? option.open || option.entries.has(name) : option.kind !== 'constant',
    );
  object.open = true;
  for (const [name, entry] of object.entries)
    if (!entry.replaceable && maySet(name)) object.entries.set(name, { ...entry, replaceable: true });
}

export interface Access {
  key: Value;
  /** Written as `.name`, which in Python is no key of a dictionary. */
  dotted: boolean;
  keyAt: Place;
  at: Place;
}

const changeAt = ({ read }: Field, name = '*') => [...read.path, name].join('.');

/** Notes that the code sets a key of the payload, or with no `name`, any keys. What is read there later is its own. */
export function noteChange({ changedFields }: Runtime, owner: Field, name: string | undefined): void {
  changedFields.add(changeAt(owner, name));
}

const isChanged = ({ changedFields }: Runtime, owner: Field, name: string | undefined) =>
  changedFields.has(changeAt(owner, name)) || changedFields.has(changeAt(owner));

function memberOfOption(runtime: Runtime, owner: Value, { key, dotted, keyAt, at }: Access): Value {
  const name = textOf(key);
  if (dotted && name === 'length' && /^(field|unknown)$/.test(owner.kind)) return inert(owner);
  switch (owner.kind) {
    case 'field': {
      const isKey = key.kind !== 'constant' && !(dotted && runtime.isPython);
      const names =
        isKey && !owner.cut && !isChanged(runtime, owner, name)
          ? optionsOf(key).filter(option => option.kind === 'literal')
          : [];
      const fields = names.map(option => runtime.trace.readField(owner, option.text, option.at ?? keyAt));
      runtime.trace.alternatives(fields);
      return fields.length > 0 ? either(fields) : derived(owner);
    }
    case 'object': {
      const entry = propertyOf(owner, name);
      return entry.kind === 'function' && entry.isGetter ? entry.call({ args: [], named: {}, at, self: owner }) : entry;
    }
    case 'function':
      return owner.members ? propertyOf(owner.members, name) : UNKNOWN;
    case 'list':
      if (dotted) return inert(...owner.items);
      return (key.kind === 'constant' && !owner.open && owner.items[Number(key.value)]) || either(itemsOf(owner));
    case 'library':
      if (name === undefined) return UNKNOWN;
      if (ENVIRONMENT.test(owner.name)) return variable(runtime, name, keyAt);
      if (ARGUMENTS.test(owner.name) && !dotted)
        return argument(runtime, Number(name) - (runtime.isPython ? 0 : 1), at);
      if (owner.name === 'process' && name === 'exitCode') return runtime.exitCode.value;
      return name === 'isTTY' ? constant(false) : library(`${owner.name}.${name}`);
    default: {
      // A member of a Python enum stands for its value.
      if (runtime.isPython && dotted && name === 'value' && /^(literal|constant)$/.test(owner.kind)) return owner;
      const path = runtime.isPython && name === 'parent' ? textOf(owner) : undefined;
      return path ? literal(dirname(path)) : derived(owner, inert(key));
    }
  }
}

export function memberOf(runtime: Runtime, owner: Value, access: Access): Value {
  const value = mapOptions(owner, option => memberOfOption(runtime, option, access));
  // One key that is read from either of two fields, as after `data.get("tool_input", data)`, is a fallback.
  runtime.trace.alternatives([value]);
  return value;
}

/** Follows an assignment such as `sys.stdout = sys.stderr`. A stream that is only wrapped stays what it was. */
function replaceStream({ trace }: Runtime, name: string, value: Value): void {
  const source = value.kind === 'library' ? value.name : '';
  if (name === 'sys.stdin' && !source.startsWith(name)) trace.streams = { ...trace.streams, stdin: { given: UNKNOWN } };
  if (/^(sys\.stdout|console\.log)$/.test(name) && !source.startsWith(name))
    trace.streams = { ...trace.streams, stdout: 'elsewhere' };
}

/** Objects are changed in place, on every way alike, so a key that is set again may have either value. */
export function setMember(runtime: Runtime, owner: Value, { key, keyAt }: Access, value: Value): void {
  const { flow } = runtime;
  const name = textOf(key);
  for (const option of optionsOf(owner)) {
    if (option.kind === 'library' && `${option.name}.${name}` === 'process.exitCode')
      flow.cells.set(runtime.exitCode, flow.statusOf(value, 'later-exit'));
    if (option.kind === 'library') replaceStream(runtime, `${option.name}.${name}`, value);
    if (option.kind === 'field') noteChange(runtime, option, name);
    if (option.kind === 'list') option.open = true;
    if (option.kind !== 'object') continue;
    const old = name === undefined ? undefined : option.entries.get(name);
    const isReplaced = !old || flow.path.conditions.length === 0;
    if (name === undefined) mayOverwrite(option);
    else option.entries.set(name, { value: isReplaced ? value : either([propertyOf(option, name), value]), at: keyAt });
  }
}

export function accessOf(
  runtime: Runtime,
  member: Pick<ExpressionOf<'member'>, 'key' | 'dotted' | 'start' | 'end'>,
  scope: LexicalScope,
): Access {
  const key = runtime.steps.evaluate(member.key, scope);
  return { key, dotted: member.dotted, keyAt: placeIn(scope, member.key), at: placeIn(scope, member) };
}

const isAbsent = (value: Value) => value.kind === 'constant' && value.value === null;

/** A value, or the fallback where it may be absent. */
export function orElse(runtime: Runtime, value: Value, fallback: Value): Value {
  noteFallback(value, fallback);
  runtime.trace.alternatives([value, fallback]);
  const present = optionsOf(value).filter(option => !isAbsent(option));
  const isEmpty = textOf(fallback) === '' || (fallback.kind === 'object' && fallback.entries.size === 0);
  const isCertain =
    present.length === optionsOf(value).length && present.every(({ kind }) => !/^(field|outside|unknown)$/.test(kind));
  // An empty default only spares the code a test.
  const needsNone = isCertain || (isEmpty && present.some(({ kind }) => kind === 'field'));
  return either(needsNone ? present : [...present, fallback]);
}

function bindName(runtime: Runtime, name: string, value: Value, scope: LexicalScope, declares: boolean): void {
  const isOuter = runtime.isPython ? scope.outerNames.has(name) : !declares;
  noteName(name, value);
  runtime.flow.cells.set((isOuter && scope.find(name)) || scope.own(name), runtime.flow.chosenHere(value));
}

/** Assigns a value to a name, a member or a pattern. */
export function bind(runtime: Runtime, target: Expression, value: Value, scope: LexicalScope, declares: boolean): void {
  const { evaluate } = runtime.steps;
  const inner = (part: Expression, item: Value) => bind(runtime, part, item, scope, declares);
  if (target.kind === 'name') bindName(runtime, target.name, value, scope, declares);
  if (target.kind === 'member')
    setMember(runtime, evaluate(target.object, scope), accessOf(runtime, target, scope), value);
  if (target.kind === 'binary') inner(target.left, orElse(runtime, value, evaluate(target.right, scope)));
  if (target.kind === 'other') for (const part of target.parts) inner(part, derived(value));
  if (target.kind === 'object') {
    for (const { key, value: part } of target.entries)
      inner(
        part,
        key ? memberOf(runtime, value, accessOf(runtime, { ...key, key, dotted: true }, scope)) : derived(value),
      );
  }
  if (target.kind === 'list') {
    for (const [index, part] of target.items.entries()) {
      const at = placeIn(scope, part);
      const itemOf = (option: Value) =>
        isArguments(option)
          ? memberOf(runtime, option, { key: constant(index), dotted: false, keyAt: at, at })
          : (option.kind === 'list' && !option.open && option.items[index]) || derived(option);
      inner(part, mapOptions(value, itemOf));
    }
  }
}

/** What a loop's variable may be. */
export function elementOf({ trace }: Runtime, over: Value, at: Access['at']): Value {
  return mapOptions(over, option => {
    if (option.kind === 'library' && option.name.endsWith('.stdin')) return trace.readStdin(at);
    if (option.kind === 'object') return either([...[...option.entries.keys()].map(name => literal(name)), UNKNOWN]);
    return option.kind === 'list' ? either(itemsOf(option)) : derived(option);
  });
}
