import { noteFallback, withChoice } from '../notes';
import {
  constant,
  cut,
  derived,
  either,
  emptyObject,
  inert,
  isOnInput,
  itemsOf,
  joined,
  list,
  literal,
  optionsOf,
  textOf,
  UNKNOWN,
  type ObjectValue,
  type Value,
} from '../value';
import { evaluateCall } from './calls';
import { defineClass, defineFunction, superIn } from './functions';
import {
  accessOf,
  argumentList,
  bind,
  elementOf,
  expectedArguments,
  isArguments,
  mayOverwrite,
  memberOf,
  orElse,
} from './members';
import { interpolated, joinedPath } from './methods';
import { library, placeIn, type LexicalScope, type Runtime } from './runtime';
import type { Expression, ExpressionOf, ObjectEntry } from './syntax';
import { areEqual, conditionOf, contains, decided, truthOf } from './truth';

const knownTruth = ({ loops }: Runtime, value: Value): boolean | undefined => (loops > 0 ? undefined : truthOf(value));

function negation(value: Value): Value {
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

function evaluateBinary(runtime: Runtime, expression: ExpressionOf<'binary'>, scope: LexicalScope): Value {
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
    else if (entry.key) object.open = true;
    else spread(value, object);
  }
  return object;
}

function spread(source: Value, object: ObjectValue): void {
  mayOverwrite(object, source);
  for (const option of optionsOf(source))
    for (const [name, entry] of option.kind === 'object' ? option.entries : [])
      object.entries.set(name, option === source ? entry : { ...entry, replaceable: true });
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
