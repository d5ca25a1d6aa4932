import { noteFallback, noteName } from '../notes';
import {
  constant,
  derived,
  either,
  itemsOf,
  literal,
  mapOptions,
  optionsOf,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import { isArguments, memberOf, setMember, type Access } from './members';
import { placeIn, type LexicalScope, type Runtime } from './runtime';
import type { Expression, ExpressionOf } from './syntax';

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
