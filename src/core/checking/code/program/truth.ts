import type { Place } from '../place';
import type { Condition } from '../reading';
import { agreed, constant, inert, isOnInput, isUnpassed, itemsOf, optionsOf, textOf, type Value } from '../value';
import type { Runtime } from './runtime';
import type { Expression } from './syntax';

/** The payload is never empty, so what code does without one is left aside. */
const isWholePayload = (value: Value) =>
  value.kind === 'stdin' || (value.kind === 'field' && value.read.path.length === 0);

function truthOfOption(value: Value): boolean | undefined {
  if (value.kind === 'constant') return Boolean(value.value);
  if (isWholePayload(value) || value.kind === 'function') return true;
  const text = textOf(value);
  return text === undefined ? undefined : text !== '';
}

export const truthOf = (value: Value): boolean | undefined => agreed(optionsOf(value).map(truthOfOption));

function optionsEqual(left: Value, right: Value): boolean | undefined {
  if (left.kind === 'constant' && right.kind === 'constant') return left.value === right.value;
  if (left.kind === 'library' && left.name === 'require.main' && right.kind === 'object')
    return right.entries.has('isMain');
  if ((isUnpassed(left) && textOf(right)) || (isUnpassed(right) && textOf(left))) return false;
  const isPresent = isWholePayload(left) || left.kind === 'object' || left.kind === 'literal';
  if (isPresent && right.kind === 'constant' && right.value === null) return false;
  const [one, other] = [left, right].map(value => (value.kind === 'constant' ? undefined : textOf(value)));
  return one === undefined || other === undefined ? undefined : one === other;
}

export const areEqual = (left: Value, right: Value): boolean | undefined =>
  agreed(optionsOf(left).flatMap(one => optionsOf(right).map(other => optionsEqual(one, other))));

export const decided = (truth: boolean | undefined, ...operands: Value[]): Value =>
  truth === undefined ? inert(...operands) : constant(truth);

export function contains({ trace }: Runtime, item: Value, whole: Value): Value {
  if (whole.kind !== 'list') {
    trace.compare(whole, 'contains', item);
    return inert(item, whole);
  }
  trace.compare(item, 'equals', whole);
  const answers = itemsOf(whole).map(other => areEqual(item, other));
  return decided(whole.open ? undefined : answers.includes(true) || agreed([false, ...answers]), item, whole);
}

export function conditionOf(test: Expression, at: Place, value: Value, holds: boolean): Condition {
  const isNegated = test.kind === 'not' || (test.kind === 'binary' && test.operator === '!=');
  return { kind: 'test', at, holds: holds !== isNegated, onInput: isOnInput(value) };
}
