import { own } from '../../../spec/shape';
import { derived, optionsOf, textOf, UNKNOWN, type FunctionCall, type Value } from '../value';
import { callBack } from './functions';
import { accessOf, memberOf, type Access } from './members';
import { METHODS } from './methods';
import { placeIn, type LexicalScope, type Runtime } from './runtime';
import type { ExpressionOf } from './syntax';

/** Methods by whose name a logger or a stream of unknown kind prints. */
const LOGS = /^(write|log|info|warn|warning|error|exception|critical|print)$/;

/** Library functions and methods that may print nothing, but start programs, send requests, or remove or replace files. */
const ACTING_MODULES = /^(child_process|subprocess|shutil|urllib\.request)\.|^os\.(system|replace)$/;
const ACTING_NAMES =
  /(^|\.)(rm|remove|unlink|rename|cp|copyFile|truncate|writeFile|write_|createWrite|chmod|kill|exec|eval|spawn|popen|fetch)/;

const TESTS_TEXT = /^((starts|ends)with|is_relative_to|includes|match|search)$/i;

function noteAct({ trace }: Runtime, name: string, { args, named }: FunctionCall): void {
  const overwrites =
    /(^|\.)open(Sync)?$/.test(name) && [...args, named.mode].some(arg => /^(w[bt+]*|rb?\+)$/.test(textOf(arg) ?? ''));
  if (overwrites || ACTING_MODULES.test(name) || ACTING_NAMES.test(name)) trace.reading.acts = true;
}

function callUnknown(runtime: Runtime, call: FunctionCall, prints: boolean): Value {
  const given = [...call.args, ...Object.values(call.named)];
  const result = derived(...given, call.self ?? UNKNOWN);
  if (prints) runtime.trace.mayPrint(call.at);
  for (const value of given) {
    if (value.kind === 'object' && prints) value.open = true;
    callBack(runtime, value, [result, result], call.at);
  }
  return result;
}

/** A call whose result is used is there to come back, and so is one that logs. */
function mayExit({ trace }: Runtime, { args, named, self = UNKNOWN, at, resultUnused }: FunctionCall, name = ''): void {
  const logs = name === 'debug' || LOGS.test(name);
  if (resultUnused && !logs) trace.mayExit(at, [...args, ...Object.values(named), self]);
}

function callOption(runtime: Runtime, callee: Value, call: FunctionCall): Value {
  if (callee.kind === 'function') return callee.call(call);
  const name = callee.kind === 'library' ? callee.name : undefined;
  const known = name === undefined ? undefined : own(runtime.dialect.functions, name);
  noteAct(runtime, name ?? '', call);
  if (known) return known(runtime, call);
  const isQuiet = name !== undefined && runtime.dialect.quiet.test(name);
  if (!isQuiet) mayExit(runtime, call, name?.split('.').at(-1));
  return callUnknown(runtime, call, !isQuiet);
}

/** Goes down one way for each thing that a value may be. */
function forEachOption({ flow }: Runtime, value: Value, run: (option: Value) => Value): Value {
  return value.kind === 'either' ? flow.branch(value.parts.map(option => ({ run: () => run(option) }))) : run(value);
}

const callValue = (runtime: Runtime, callee: Value, call: FunctionCall): Value =>
  forEachOption(runtime, callee, option => callOption(runtime, option, call));

function callMethod(runtime: Runtime, self: Value, access: Access, call: FunctionCall): Value {
  const name = textOf(access.key) ?? '';
  const isEnvironment = self.kind === 'library' && self.name === 'os.environ';
  const hasOwn =
    self.kind === 'object' ? self.entries.has(name) || !access.dotted : /^(library|function)$/.test(self.kind);
  const method = own(METHODS, name);
  const isPromise = /^(then|catch|finally)$/.test(name) && self.kind === 'library';
  if (hasOwn && !isEnvironment && !isPromise)
    return callValue(runtime, memberOf(runtime, self, access), { ...call, self });
  if (self.kind !== 'regex') noteAct(runtime, name, call);
  if (method) return method(runtime, self, call);
  if (self.kind === 'unknown' || self.kind === 'object') mayExit(runtime, { ...call, self }, name);
  return callUnknown(runtime, { ...call, self }, LOGS.test(name) || (self.kind === 'object' && self.open && !self.at));
}

export function evaluateCall(
  runtime: Runtime,
  expression: ExpressionOf<'call'>,
  scope: LexicalScope,
  resultUnused = false,
): Value {
  const { evaluate } = runtime.steps;
  const { callee } = expression;
  const find = () => evaluate(callee.kind === 'member' ? callee.object : callee, scope);
  const catches = callee.kind === 'member' && callee.key.kind === 'text' && callee.key.text === 'catch';
  const target = catches ? runtime.trace.expectingFailure(find) : find();
  const call: FunctionCall = {
    args: expression.args.map(arg => evaluate(arg, scope)),
    named: Object.fromEntries(Object.entries(expression.named).map(([name, arg]) => [name, evaluate(arg, scope)])),
    at: placeIn(scope, expression),
    resultUnused,
  };
  if (!runtime.flow.running) return UNKNOWN;
  if (callee.kind !== 'member') return callValue(runtime, target, call);

  const access = accessOf(runtime, callee, scope);
  // A promise's callback runs once, on whatever the promise holds.
  // A test of a field must know what else that may be, such as the field made relative.
  const name = textOf(access.key) ?? '';
  const testsField = TESTS_TEXT.test(name) && optionsOf(target).some(({ kind }) => kind === 'field');
  if (/^(then|catch|finally)$/.test(name) || testsField) return callMethod(runtime, target, access, call);
  const result = forEachOption(runtime, target, self => callMethod(runtime, self, access, call));
  if (optionsOf(target).length > 1) runtime.trace.alternatives([result]);
  return result;
}
