import { own } from '../../spec/shape';
import { derived, optionsOf, textOf, UNKNOWN, type Call, type Value } from '../value';
import { accessOf } from './binding';
import { callBack } from './functions';
import { placeIn, type Machine } from './machine';
import { memberOf, type Access } from './members';
import { METHODS } from './methods';
import type { Scope } from './scope';
import type { ExpressionOf } from './syntax';

/** Methods by whose name a logger or a stream of unknown kind prints. */
const LOGS = /^(write|log|info|warn|warning|error|exception|critical|print)$/;

const TESTS_TEXT = /^((starts|ends)with|is_relative_to|includes|match|search)$/i;

function callUnknown(machine: Machine, call: Call, prints: boolean): Value {
  const given = [...call.args, ...Object.values(call.named)];
  if (prints) machine.trace.mayPrint(call.at);
  for (const value of given) {
    if (value.kind === 'object' && prints) value.open = true;
    callBack(machine, value, [UNKNOWN], call.at);
  }
  return derived(...given, call.self ?? UNKNOWN);
}

function callOption(machine: Machine, callee: Value, call: Call): Value {
  if (callee.kind === 'function') return callee.call(call);
  if (callee.kind !== 'library') return callUnknown(machine, call, true);
  const known = own(machine.dialect.functions, callee.name);
  return known?.(machine, call) ?? callUnknown(machine, call, !machine.dialect.quiet.test(callee.name));
}

/** Goes down one way for each thing that a value may be. */
function forEachOption({ flow }: Machine, value: Value, run: (option: Value) => Value): Value {
  return value.kind === 'either' ? flow.branch(value.parts.map(option => ({ run: () => run(option) }))) : run(value);
}

const callValue = (machine: Machine, callee: Value, call: Call): Value =>
  forEachOption(machine, callee, option => callOption(machine, option, call));

function callMethod(machine: Machine, self: Value, access: Access, call: Call): Value {
  const name = textOf(access.key) ?? '';
  const isEnvironment = self.kind === 'library' && self.name === 'os.environ';
  const hasOwn =
    self.kind === 'object' ? self.entries.has(name) || !access.dotted : /^(library|function)$/.test(self.kind);
  const method = own(METHODS, name);
  const isPromise = /^(then|catch|finally)$/.test(name) && self.kind === 'library';
  if (hasOwn && !isEnvironment && !isPromise)
    return callValue(machine, memberOf(machine, self, access), { ...call, self });
  if (method) return method(machine, self, call);
  return callUnknown(machine, { ...call, self }, LOGS.test(name) || (self.kind === 'object' && self.open && !self.at));
}

export function evaluateCall(machine: Machine, expression: ExpressionOf<'call'>, scope: Scope): Value {
  const { evaluate } = machine.steps;
  const { callee } = expression;
  const find = () => evaluate(callee.kind === 'member' ? callee.object : callee, scope);
  const catches = callee.kind === 'member' && callee.key.kind === 'text' && callee.key.text === 'catch';
  const target = catches ? machine.trace.expectingFailure(find) : find();
  const call: Call = {
    args: expression.args.map(arg => evaluate(arg, scope)),
    named: Object.fromEntries(Object.entries(expression.named).map(([name, arg]) => [name, evaluate(arg, scope)])),
    at: placeIn(scope, expression),
  };
  if (!machine.flow.running) return UNKNOWN;
  if (callee.kind !== 'member') return callValue(machine, target, call);

  const access = accessOf(machine, callee, scope);
  // A promise's callback runs once, on whatever the promise holds.
  // A test of a field must know what else that may be, such as the field made relative.
  const name = textOf(access.key) ?? '';
  const testsField = TESTS_TEXT.test(name) && optionsOf(target).some(({ kind }) => kind === 'field');
  if (/^(then|catch|finally)$/.test(name) || testsField) return callMethod(machine, target, access, call);
  const result = forEachOption(machine, target, self => callMethod(machine, self, access, call));
  if (optionsOf(target).length > 1) machine.trace.alternatives([result]);
  return result;
}
