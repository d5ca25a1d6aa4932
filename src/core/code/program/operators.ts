import { constant, derived, either, joined, optionsOf, textOf, UNKNOWN, type Value } from '../value';
import { orElse } from './binding';
import { placeIn, type Machine } from './machine';
import { argumentList } from './members';
import { interpolated, pathFrom } from './methods';
import type { Scope } from './scope';
import type { ExpressionOf } from './syntax';
import { areEqual, conditionOf, contains, decided, truthOf } from './truth';

export const knownTruth = ({ loops }: Machine, value: Value): boolean | undefined =>
  loops > 0 ? undefined : truthOf(value);

export function negation(value: Value): Value {
  const truth = truthOf(value);
  return decided(truth === undefined ? undefined : !truth, value);
}

/** `&&`, `||` and `??`, whose right side may not be evaluated. */
function logical(machine: Machine, { operator, left, right }: ExpressionOf<'binary'>, scope: Scope): Value {
  const { flow, steps } = machine;
  const first = steps.evaluate(left, scope);
  const needs = operator === '&&';
  const truth = knownTruth(machine, operator === '??' ? negation(decided(areEqual(first, constant(null)))) : first);
  if (truth !== undefined) return truth === needs ? steps.evaluate(right, scope) : first;
  const second = flow.perhaps(conditionOf(left, placeIn(scope, left), first, needs), () =>
    steps.evaluate(right, scope),
  );
  if (needs)
    return truthOf(second) === false ? second : either([second, ...(second.kind === 'field' ? [] : [derived(first)])]);
  const kept = optionsOf(first).filter(option => operator === '??' || truthOf(option) !== false);
  return orElse(machine, either([...kept, ...(kept.length < optionsOf(first).length ? [constant(null)] : [])]), second);
}

const isText = (value: Value) => optionsOf(value).some(({ kind }) => /^(literal|joined|json|stdin)$/.test(kind));

export function evaluateBinary(machine: Machine, expression: ExpressionOf<'binary'>, scope: Scope): Value {
  const { operator } = expression;
  if (/^(&&|\|\||\?\?)$/.test(operator)) return logical(machine, expression, scope);
  const [left = UNKNOWN, right = UNKNOWN] = [expression.left, expression.right].map(side =>
    machine.steps.evaluate(side, scope),
  );
  if (operator === '==' || operator === '!=') {
    machine.trace.compare(left, 'equals', right);
    machine.trace.compare(right, 'equals', left);
    const same = areEqual(left, right);
    return decided(same === undefined ? undefined : same === (operator === '=='), left, right);
  }
  if (operator === 'in') return contains(machine, left, argumentList(machine, right));
  if (operator === '+' && (isText(left) || isText(right))) return joined([left, right]);
  if (operator === '%' && left.kind === 'literal')
    return interpolated(left, /%s/, right.kind === 'list' ? right.items : [right]);
  return operator === '/' && textOf(left) && left.kind !== 'constant' ? pathFrom([left, right]) : derived(left, right);
}
