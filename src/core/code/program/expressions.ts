import { noteFallback, withChoice } from '../notes';
import {
  constant,
  cut,
  derived,
  emptyObject,
  isOnInput,
  joined,
  list,
  literal,
  optionsOf,
  textOf,
  UNKNOWN,
  type ObjectValue,
  type Value,
} from '../value';
import { accessOf, bind, elementOf } from './binding';
import { evaluateCall } from './calls';
import { defineClass, superIn } from './classes';
import { defineFunction } from './functions';
import { library, placeIn, type Machine } from './machine';
import { expectedArguments, isArguments, memberOf } from './members';
import { evaluateBinary, knownTruth, negation } from './operators';
import type { Scope } from './scope';
import type { Entry, Expression, ExpressionOf } from './syntax';
import { conditionOf } from './truth';

/** Goes down the side of a test that is taken, or down both. */
export function choose(
  machine: Machine,
  test: Expression,
  scope: Scope,
  run: (holds: boolean) => Value | undefined,
): Value {
  const value = evaluate(machine, test, scope);
  const truth = knownTruth(machine, value);
  if (truth !== undefined) return run(truth) ?? UNKNOWN;
  const at = placeIn(scope, test);
  return machine.flow.branch(
    [true, false].map(holds => ({ condition: conditionOf(test, at, value, holds), run: () => run(holds) })),
  );
}

function objectOf(machine: Machine, entries: readonly Entry[], at: Expression, scope: Scope): ObjectValue {
  const object = emptyObject(placeIn(scope, { start: at.start, end: at.start + 1 }));
  object.conditions = machine.flow.path.conditions;
  for (const entry of entries) {
    const name = entry.key && textOf(evaluate(machine, entry.key, scope));
    const value = evaluate(machine, entry.value, scope);
    if (entry.key && name !== undefined) object.entries.set(name, { value, at: placeIn(scope, entry.key) });
    else object.open = true;
    if (!entry.key) for (const option of optionsOf(value)) spread(option, object);
  }
  return object;
}

function spread(source: Value, object: ObjectValue): void {
  if (source.kind === 'object') for (const [name, entry] of source.entries) object.entries.set(name, entry);
}

function comprehension(machine: Machine, expression: ExpressionOf<'comprehension'>, scope: Scope): Value {
  const [at, inner] = [placeIn(scope, expression), scope.inner()];
  const element = elementOf(machine, evaluate(machine, expression.over, scope), at);
  bind(machine, expression.target, element, inner, true);
  const run = () => expression.parts.map(part => evaluate(machine, part, inner)).at(-1);
  const condition = { kind: 'loop', at, holds: true, onInput: isOnInput(element) } as const;
  return list([machine.looping(() => machine.flow.perhaps(condition, run))], true);
}

export function evaluate(machine: Machine, expression: Expression, scope: Scope): Value {
  const of = (part: Expression) => evaluate(machine, part, scope);
  const at = () => placeIn(scope, expression);
  if (!machine.flow.running) return UNKNOWN;
  switch (expression.kind) {
    case 'text':
      return withChoice(literal(expression.text, at()), machine.flow);
    case 'constant':
      return constant(expression.value, typeof expression.value === 'number' ? at() : undefined);
    case 'regex':
      return { kind: 'regex', source: expression.source, at: at() };
    case 'template':
      return joined(expression.parts.map(of));
    case 'name':
      if (expression.name === 'super') return superIn(machine, scope);
      return withChoice(scope.find(expression.name)?.value ?? library(expression.name), machine.flow);
    case 'member':
      return withChoice(memberOf(machine, of(expression.object), accessOf(machine, expression, scope)), machine.flow);
    case 'slice': {
      const whole = of(expression.object);
      return isArguments(whole) ? expectedArguments(machine, at()) : cut(whole);
    }
    case 'call':
      return evaluateCall(machine, expression, scope);
    case 'object':
      return objectOf(machine, expression.entries, expression, scope);
    case 'list':
      return list(expression.items.map(of));
    case 'function':
      return defineFunction(machine, expression, scope);
    case 'class': {
      const [base, inner] = [expression.base ? of(expression.base) : UNKNOWN, scope.inner()];
      inner.own('super').value = base;
      return defineClass(objectOf(machine, expression.members, expression, inner), base);
    }
    case 'binary':
      return evaluateBinary(machine, expression, scope);
    case 'not':
      return negation(of(expression.operand));
    case 'choice': {
      const value = choose(machine, expression.test, scope, holds =>
        machine.flow.chosenHere(of(holds ? expression.then : expression.otherwise)),
      );
      machine.trace.alternatives([value]);
      noteFallback(value, optionsOf(value).find(({ kind }) => kind !== 'outside') ?? UNKNOWN);
      return value;
    }
    case 'assign': {
      const value = of(expression.value);
      bind(machine, expression.target, value, scope, expression.declares);
      return value;
    }
    case 'comprehension':
      return comprehension(machine, expression, scope);
    case 'module':
      return machine.dialect.import(machine, expression.name, expression.member, at());
    case 'other':
      return derived(...expression.parts.map(of));
  }
}
