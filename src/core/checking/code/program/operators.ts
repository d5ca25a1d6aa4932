import {
  constant,
  derived,
  either,
  inert,
  itemsOf,
  joined,
  list,
  optionsOf,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import { orElse } from './binding';
import { placeIn, type Runtime } from './runtime';
import { argumentList } from './members';
import { interpolated, joinedPath } from './methods';
import type { LexicalScope } from './scope';
import type { ExpressionOf } from './syntax';
import { areEqual, conditionOf, contains, decided, truthOf } from './truth';

export const knownTruth = ({ loops }: Runtime, value: Value): boolean | undefined =>
  loops > 0 ? undefined : truthOf(value);

export function negation(value: Value): Value {
  const truth = truthOf(value);
  return decided(truth === undefined ? undefined : !truth, value);
}

/** `&&`, `||` and `??`, whose right side may not be evaluated. */
function logical(runtime: Runtime, { operator, left, right }: ExpressionOf<'binary'>, scope: LexicalScope): Value {
  const { flow, steps } = runtime;
  const first = steps.evaluate(left, scope);
  const needs = operator === '&&';
  const truth = knownTruth(runtime, operator === '??' ? negation(decided(areEqual(first, constant(null)))) : first);
  if (truth !== undefined) return truth === needs ? steps.evaluate(right, scope) : first;
  const second = flow.perhaps(conditionOf(left, placeIn(scope, left), first, needs), () =>
    steps.evaluate(right, scope),
  );
  if (needs)
    return truthOf(second) === false ? second : either([second, ...(second.kind === 'field' ? [] : [inert(first)])]);
  const kept = optionsOf(first).filter(option => operator === '??' || truthOf(option) !== false);
  return orElse(runtime, either([...kept, ...(kept.length < optionsOf(first).length ? [constant(null)] : [])]), second);
}

const isText = (value: Value) => optionsOf(value).some(({ kind }) => /^(literal|joined|json|stdin)$/.test(kind));

export function evaluateBinary(runtime: Runtime, expression: ExpressionOf<'binary'>, scope: LexicalScope): Value {
  const { operator } = expression;
  if (/^(&&|\|\||\?\?)$/.test(operator)) return logical(runtime, expression, scope);
  const [left = UNKNOWN, right = UNKNOWN] = [expression.left, expression.right].map(side =>
    runtime.steps.evaluate(side, scope),
  );
  if (operator === '==' || operator === '!=') {
    runtime.trace.compare(left, 'equals', right);
    runtime.trace.compare(right, 'equals', left);
    const same = areEqual(left, right);
    return decided(same === undefined ? undefined : same === (operator === '=='), left, right);
  }
  if (operator === 'in') return contains(runtime, left, argumentList(runtime, right));
  if (operator === '+' && (isText(left) || isText(right))) return joined([left, right]);
  if (operator === '+' && left.kind === 'list') return list([...left.items, ...itemsOf(right)], true);
  if (operator === '%' && left.kind === 'literal')
    return interpolated(left, /%s/, right.kind === 'list' ? right.items : [right]);
  return operator === '/' && textOf(left) && left.kind !== 'constant'
    ? joinedPath([left, right])
    : derived(left, right);
}
