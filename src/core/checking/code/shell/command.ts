import { basename } from 'pathe';
import type { Assignment, Command } from 'unbash';
import { withoutWrappers } from '../../../configuration/commands/program-call';
import { own } from '../../../spec/shape';
import { textAt } from '../place';
import type { CodeEdit } from '../reading';
import { derived, itemsOf, joined, list, textOf, UNKNOWN, type Value } from '../value';
import { TRACED_BUILTINS } from './builtins';
import { redirected } from './redirects';
import { argsCell, OK, type Invoked, type Shell } from './shell';
import { TEXT_PROGRAMS } from './text-programs';
import { expandWords, wordValue } from './words';

const DECLARES = /^(local|declare|typeset|export|readonly)$/;

/** The arguments with which a program that mostly handles text overwrites a file, or runs code that is not followed. */
const ACTING_ARGUMENTS: Readonly<Record<string, RegExp>> = {
  sed: /(^| )(-\w*i|--in-place)/,
  sort: /(^| )(-\w*o|--output)/,
  tee: /^(?!-a |--append |\/dev\/\w+$)./,
  awk: /system|[>|]/,
  trap: /^(?!exit \d+ \w+$)/,
};

function assigned(shell: Shell, { name, value, append, index }: Assignment): Value {
  const old = shell.cell(name)?.value ?? UNKNOWN;
  if (append || index) shell.flow.meter.used(old);
  if (value.type === 'Word') {
    const text = wordValue(shell, value);
    if (index) return list([...itemsOf(old), text], true);
    return append ? joined([old, text]) : text;
  }
  const { values, open } = expandWords(shell, value.elements);
  return append ? list([...itemsOf(old), ...values], true) : list(values, open);
}

function declare(shell: Shell, { args }: Command, keyword: string): Value {
  const isLocal = keyword !== 'export' && keyword !== 'readonly' && !args.some(({ text }) => /^-\w*g/.test(text));
  for (const arg of args) {
    const name = arg.type === 'Assignment' ? arg.name : arg.value;
    if (keyword === 'export') shell.exported.add(name);
    if (arg.type === 'Assignment') shell.set(name, assigned(shell, arg), isLocal);
    else if (isLocal) shell.set(name, UNKNOWN, true);
  }
  return OK;
}

function callFunction(shell: Shell, name: string, { args, open, at }: Invoked): Value | undefined {
  const defined = shell.functions.get(name);
  if (!defined) return undefined;
  const callers = shell.frames.flatMap(({ called }) => called ?? []);
  if (callers.includes(name) || !shell.trace.follows(callers.length, at)) return derived(...args);
  const frame = {
    unit: defined.unit,
    args: argsCell(args, open),
    // As in `main "$@"`.
    ownsScriptArgs: shell.frame.ownsScriptArgs && textAt(at) === `${name} "$@"`,
    locals: new Map(),
    called: name,
  };
  return shell.flow.land(returns => shell.inFrame({ ...frame, returns }, () => shell.run(defined.node.body)));
}

function dispatch(shell: Shell, given: Value[], call: Omit<Invoked, 'args'>, env: [string, Value][]): Value {
  const words = withoutWrappers(
    /^(command|builtin)$/.test(textOf(given[0]) ?? '') && !textOf(given[1])?.startsWith('-') ? given.slice(1) : given,
    textOf,
  );
  const [program, ...args] = words;
  const name = textOf(program) ?? '';
  const known =
    own(TRACED_BUILTINS, name) ?? own(TEXT_PROGRAMS, /^\/(usr|bin|opt)\//.test(name) ? basename(name) : name);
  shell.trace.startsProgram(name, call.at);
  if (own(ACTING_ARGUMENTS, basename(name))?.test(args.map(word => textOf(word) ?? '?').join(' ')))
    shell.trace.reading.acts = true;
  const invoked = { ...call, args };
  const status = callFunction(shell, name, invoked) ?? known?.(shell, invoked);
  if (status) return status;
  if (shell.hasUnreadFunctions && !name.includes('/')) shell.mayExit(invoked);
  shell.flow.meter.spend(shell.exported.size);
  return shell.process.start({ words, open: call.open, at: call.at, env: new Map([...shell.environment(), ...env]) });
}

function toStderr(shell: Shell, { name, redirects, end }: Command): CodeEdit | undefined {
  if (!name || shell.trace.streams.stdout !== 'stdout' || redirects.some(({ operator }) => operator.includes('>')))
    return undefined;
  const pos = redirects.some(({ type }) => type === 'HereDoc') ? name.end : end;
  return { ...shell.place({ pos, end: pos }), text: ' >&2' };
}

/** Traces a simple command, and returns its status. */
export function runCommand(shell: Shell, command: Command): Value {
  const { flow, trace } = shell;
  const assignments = command.prefix.filter(node => node.type === 'Assignment');
  if (!command.name) {
    const before = shell.substitutions;
    for (const node of assignments) shell.set(node.name, assigned(shell, node));
    if (command.redirects.some(({ operator }) => operator === '>')) trace.reading.acts = true;
    return shell.substitutions === before ? OK : shell.status.value;
  }
  if (DECLARES.test(command.name.value)) return declare(shell, command, command.name.value);

  const env = assignments.map((node): [string, Value] => [node.name, assigned(shell, node)]);
  const words = [command.name, ...command.args.filter(arg => arg.type === 'Word')];
  const { values, open } = expandWords(shell, words, /^(echo|printf)$/.test(command.name.value));
  const streams = redirected(shell, command.redirects);
  const replacesShell = command.name.value === 'exec';
  if (replacesShell && values.length === 1) {
    trace.streams = streams;
    return OK;
  }
  const call = { open, at: shell.place(command), toStderr: toStderr(shell, command) };
  const run = () => dispatch(shell, values, call, env);
  const status = command.redirects.length > 0 ? trace.withStreams(streams, run) : run();
  if (replacesShell) flow.exit(status);
  return status;
}
