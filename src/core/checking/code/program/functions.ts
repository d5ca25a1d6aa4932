import type { Place } from '../place';
import {
  constant,
  derived,
  emptyObject,
  isOnInput,
  list,
  mapOptions,
  optionsOf,
  UNKNOWN,
  type FunctionCall,
  type ObjectValue,
  type Value,
} from '../value';
import { bind } from './members';
import { LexicalScope, library, type Runtime } from './runtime';
import type { Expression, ExpressionOf } from './syntax';

const nameOf = (target: Expression): string | undefined =>
  target.kind === 'binary' ? nameOf(target.left) : target.kind === 'name' ? target.name : undefined;

function bindParameters(
  runtime: Runtime,
  { params }: ExpressionOf<'function'>,
  { args, named, self }: FunctionCall,
  scope: LexicalScope,
): void {
  const takesSelf = runtime.isPython && params[0] && /^(self|cls)$/.test(nameOf(params[0].target) ?? '');
  const given = takesSelf ? [self ?? UNKNOWN, ...args] : args;
  if (self && !runtime.isPython) scope.own('this').value = self;
  for (const [index, { target, rest }] of params.entries()) {
    const value = rest ? list(given.slice(index), true) : (named[nameOf(target) ?? ''] ?? given[index]);
    // An argument that is not seen may have come by a spread.
    const absent = target.kind === 'binary' ? constant(null) : UNKNOWN;
    bind(runtime, target, value ?? absent, scope, true);
  }
}

const PLAIN_DECORATOR = /^@(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|property|wraps)\b/;

/** A decorator that is not known may catch what the function throws, and do anything with its result. */
function decorated({ trace }: Runtime, call: (given: FunctionCall) => Value, decorator: string): typeof call {
  let cached: Value | undefined;
  if (decorator.includes('cache')) return given => (cached ??= call(given));
  if (PLAIN_DECORATOR.test(decorator)) return call;
  return given =>
    mapOptions(
      trace.expectingFailure(() => call(given)),
      option => (option.kind === 'constant' ? UNKNOWN : option),
    );
}

export function defineFunction(runtime: Runtime, definition: ExpressionOf<'function'>, outer: LexicalScope): Value {
  const { flow, callers } = runtime;
  const call = (given: FunctionCall): Value => {
    if (callers.includes(definition.body) || !runtime.trace.follows(callers.length, given.at))
      return derived(...given.args);
    const scope = new LexicalScope(outer.unit, outer);
    callers.push(definition.body);
    const result = flow.land(returns => {
      scope.returns = returns;
      bindParameters(runtime, definition, given, scope);
      runtime.steps.run(definition.body, scope);
      return constant(null);
    });
    callers.pop();
    return result;
  };
  return {
    kind: 'function',
    isGetter: definition.decorators?.some(name => name.endsWith('property')),
    call: (definition.decorators ?? []).reduce((inner, name) => decorated(runtime, inner, name), call),
  };
}

/** Calls a function that a library calls later, or never. */
export function callBack(
  runtime: Runtime,
  callback: Value | undefined,
  args: Value[],
  at: Place,
  kind: 'loop' | 'error' = 'loop',
): Value {
  const functions = callback ? optionsOf(callback).filter(option => option.kind === 'function') : [];
  const condition = { kind, at, holds: true, onInput: args.some(isOnInput) };
  const call = (option: (typeof functions)[number]) => () => option.call({ args, named: {}, at });
  return derived(...functions.map(option => runtime.looping(() => runtime.flow.perhaps(condition, call(option)))));
}

/** Calls a function that a library is sure to call. */
export const callNow = (callback: Value | undefined, args: Value[], at: Place): Value =>
  callback?.kind === 'function' ? callback.call({ args, named: {}, at }) : derived(...args);

const constructorIn = ({ entries }: ObjectValue) => (entries.get('__init__') ?? entries.get('constructor'))?.value;

/** A class is a function that makes an object with its members, and with those that it inherits. */
export function defineClass(own: ObjectValue, base: Value): Value {
  const inherited = base.kind === 'function' ? (base.members?.entries ?? []) : [];
  const members: ObjectValue = { ...own, entries: new Map([...inherited, ...own.entries]), open: true };
  const construct = (given: FunctionCall): Value => {
    const self: ObjectValue = { ...emptyObject(), entries: new Map(members.entries), open: true };
    const constructor = constructorIn(members);
    if (constructor?.kind === 'function') constructor.call({ ...given, self });
    else {
      // A data class takes its fields by name, or in an order that is not followed.
      for (const [name, { value }] of members.entries) if (value.kind !== 'function') self.entries.delete(name);
      for (const [name, value] of Object.entries(given.named)) self.entries.set(name, { value });
    }
    return self;
  };
  return { kind: 'function', call: construct, members };
}

/** What `super` is in a method: the members of the base class, called on the present object. */
export function superIn({ isPython }: Runtime, scope: LexicalScope): Value {
  const base = scope.find('super')?.value;
  if (base?.kind !== 'function' || !base.members) return library('super');
  const self = scope.find(isPython ? 'self' : 'this')?.value ?? UNKNOWN;
  const members: ObjectValue = { ...emptyObject(), open: true };
  for (const [name, { value }] of base.members.entries)
    if (value.kind === 'function')
      members.entries.set(name, { value: { kind: 'function', call: given => value.call({ ...given, self }) } });
  const constructor = constructorIn(members);
  const construct = (given: FunctionCall) => (constructor?.kind === 'function' ? constructor.call(given) : UNKNOWN);
  return { kind: 'function', members, call: isPython ? () => members : construct };
}
