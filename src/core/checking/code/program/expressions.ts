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
import { library, placeIn, type Runtime } from './runtime';
import { expectedArguments, isArguments, memberOf } from './members';
import { evaluateBinary, knownTruth, negation } from './operators';
import type { LexicalScope } from './scope';
import type { ObjectEntry, Expression, ExpressionOf } from './syntax';
import { conditionOf } from './truth';

/** Goes down the side of a test that is taken, or down both. */
export function choose(
  runtime: Runtime,
  test: Expression,
  scope: LexicalScope,
  run: (holds: boolean) => Value | undefined,
): Value {
  const value = evaluate(runtime, test, scope);
  const truth = knownTruth(runtime, value);
  if (truth !== undefined) return run(truth) ?? UNKNOWN;
  const at = placeIn(scope, test);
  return runtime.flow.branch(
    [true, false].map(holds => ({ condition: conditionOf(test, at, value, holds), run: () => run(holds) })),
  );
}

function objectOf(runtime: Runtime, entries: readonly ObjectEntry[], at: Expression, scope: LexicalScope): ObjectValue {
  const object = emptyObject(placeIn(scope, { start: at.start, end: at.start + 1 }));
  object.conditions = runtime.flow.path.conditions;
  for (const entry of entries) {
    const name = entry.key && textOf(evaluate(runtime, entry.key, scope));
    const value = evaluate(runtime, entry.value, scope);
    if (entry.key && name !== undefined) object.entries.set(name, { value, at: placeIn(scope, entry.key) });
    else object.open = true;
    if (!entry.key) for (const option of optionsOf(value)) spread(option, object);
  }
  return object;
}

function spread(source: Value, object: ObjectValue): void {
  if (source.kind === 'object') for (const [name, entry] of source.entries) object.entries.set(name, entry);
}

function comprehension(runtime: Runtime, expression: ExpressionOf<'comprehension'>, scope: LexicalScope): Value {
  const [at, inner] = [placeIn(scope, expression), scope.inner()];
  const element = elementOf(runtime, evaluate(runtime, expression.over, scope), at);
  bind(runtime, expression.target, element, inner, true);
  const run = () => expression.parts.map(part => evaluate(runtime, part, inner)).at(-1);
  const condition = { kind: 'loop', at, holds: true, onInput: isOnInput(element) } as const;
  return list([runtime.looping(() => runtime.flow.perhaps(condition, run))], true);
}

export function evaluate(runtime: Runtime, expression: Expression, scope: LexicalScope): Value {
  return runtime.flow.meter.used(valueOf(runtime, expression, scope));
}

function valueOf(runtime: Runtime, expression: Expression, scope: LexicalScope): Value {
  const of = (part: Expression) => evaluate(runtime, part, scope);
  const at = () => placeIn(scope, expression);
  if (!runtime.flow.running) return UNKNOWN;
  switch (expression.kind) {
    case 'text':
      return withChoice(literal(expression.text, at()), runtime.flow);
    case 'constant':
      return constant(expression.value, typeof expression.value === 'number' ? at() : undefined);
    case 'regex':
      return { kind: 'regex', source: expression.source, at: at() };
    case 'template':
      return joined(expression.parts.map(of));
    case 'name':
      if (expression.name === 'super') return superIn(runtime, scope);
      return withChoice(scope.find(expression.name)?.value ?? library(expression.name), runtime.flow);
    case 'member':
      return withChoice(memberOf(runtime, of(expression.object), accessOf(runtime, expression, scope)), runtime.flow);
    case 'slice': {
      const whole = of(expression.object);
      return isArguments(whole) ? expectedArguments(runtime, at()) : cut(whole);
    }
    case 'call':
      return evaluateCall(runtime, expression, scope);
    case 'object':
      return objectOf(runtime, expression.entries, expression, scope);
    case 'list':
      return list(expression.items.map(of));
    case 'function':
      return defineFunction(runtime, expression, scope);
    case 'class': {
      const [base, inner] = [expression.base ? of(expression.base) : UNKNOWN, scope.inner()];
      inner.own('super').value = base;
      return defineClass(objectOf(runtime, expression.members, expression, inner), base);
    }
    case 'binary':
      return evaluateBinary(runtime, expression, scope);
    case 'not':
      return negation(of(expression.operand));
    case 'choice': {
      const value = choose(runtime, expression.test, scope, holds =>
        runtime.flow.chosenHere(of(holds ? expression.then : expression.otherwise)),
      );
      runtime.trace.alternatives([value]);
      noteFallback(value, optionsOf(value).find(({ kind }) => kind !== 'outside') ?? UNKNOWN);
      return value;
    }
    case 'assign': {
      const value = of(expression.value);
      bind(runtime, expression.target, value, scope, expression.declares);
      return value;
    }
    case 'comprehension':
      return comprehension(runtime, expression, scope);
    case 'module':
      return runtime.dialect.import(runtime, expression.name, expression.member, at());
    case 'other':
      return derived(...expression.parts.map(of));
  }
}
