import { codeGivenTo, readsCodeFromStdin } from '../executed';
import { markHandled } from '../flow';
import type { Place } from '../place';
import {
  derived,
  either,
  inputIn,
  itemsOf,
  literal,
  objectWith,
  optionsOf,
  partsOf,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import type { LibraryFunction, Runtime } from './runtime';
import { truthOf } from './truth';

interface Child {
  words: Value[];
  /** Its `shell`, `input` and `env`, which both languages name alike. */
  options: Record<string, Value | undefined>;
  /** The words are joined, and a shell reads them. */
  inShell: boolean;
  inheritsStdin: boolean;
  at: Place;
}

const OWN_INTERPRETER: Record<string, string> = { 'sys.executable': 'python3', 'process.execPath': 'node' };

const asWord = (value: Value): Value => {
  const program = value.kind === 'library' && OWN_INTERPRETER[value.name];
  return program ? literal(program) : value;
};

const entriesOf = (value: Value | undefined): [string, Value][] =>
  value?.kind === 'object' ? Array.from(value.entries, ([name, entry]) => [name, entry.value]) : [];

const isOn = (option: Value | undefined) => !!option && truthOf(option) !== false;

/** The first word of each command in a line for the shell. */
const programsIn = (line: Value): string[] =>
  partsOf(line).flatMap(part => textOf(part)?.match(/(?<=(^|[|;&(])\s*)[\w.-]+/g) ?? []);

/** A child, such as a bare `sh`, that runs whatever is written to it later. */
function awaitingCode(runtime: Runtime): Value {
  const runs: Value = {
    kind: 'function',
    call: call => evaluates(runtime, { ...call, args: [call.named.input ?? call.args[0] ?? UNKNOWN] }),
  };
  return objectWith({ communicate: runs, stdin: objectWith({ write: runs, end: runs }, true) }, true);
}

/** A child is followed only where the payload goes with it. What it prints and how it ends is for its parent to judge. */
function start(runtime: Runtime, { words: given, options, inShell, inheritsStdin, at }: Child): Value {
  const { trace, process } = runtime;
  const words = inShell ? [literal('sh'), literal('-c'), ...given] : given.map(asWord);
  const env = new Map([...process.env, ...entriesOf(options.env)]);
  const child = { words, open: true, env, at };
  const stdin = options.input ?? UNKNOWN;
  const code = inShell ? given : codeGivenTo(child, stdin);
  for (const name of inShell ? given.flatMap(programsIn) : [textOf(words[0])]) trace.startsProgram(name, at);
  trace.executes(code, at);

  if (!options.input && !inheritsStdin && readsCodeFromStdin(words)) return awaitingCode(runtime);

  const sharesStdin = inheritsStdin && !options.input && !trace.flow.path.stdinReadAt;
  const getsPayload = sharesStdin || [...words, stdin, ...env.values()].some(inputIn);
  if (!getsPayload || code.some(inputIn) || textOf(words[0]) === undefined) return UNKNOWN;
  const streams = {
    stdout: 'elsewhere',
    stderr: 'elsewhere',
    ...(!sharesStdin && { stdin: { given: stdin } }),
  } as const;
  markHandled(trace.withStreams(streams, () => trace.expectingFailure(() => process.start(child))));
  return UNKNOWN;
}

/** `subprocess.run` and its like. With `shell=True`, only the first of a list is code. */
export const startsFromPython =
  (alwaysInShell: boolean): LibraryFunction =>
  (runtime, { args, named, at }) => {
    const options: Child['options'] = { ...Object.fromEntries(entriesOf(named['**'])), ...named };
    const inShell = alwaysInShell || isOn(options.shell);
    const children = optionsOf(args[0] ?? options.args ?? UNKNOWN).map(command => {
      const words = (command.kind === 'list' ? command.items : [command]).slice(0, inShell ? 1 : undefined);
      return start(runtime, { words, options, inShell, inheritsStdin: !options.stdin, at });
    });
    return either(children);
  };

/** `child_process.spawn` and its like. With `shell: true`, the arguments are code as well. */
export const startsFromJavaScript =
  (alwaysInShell: boolean): LibraryFunction =>
  (runtime, { args: [program = UNKNOWN, ...rest], at }) => {
    const options = Object.fromEntries(rest.flatMap(entriesOf));
    const given = rest[0]?.kind === 'object' ? options.args : rest[0];
    const args = given && !alwaysInShell ? [given] : [];
    const words = [program, ...args].flatMap(word => (word.kind === 'list' ? word.items : [word]));
    const inheritsStdin = textOf(itemsOf(options.stdio ?? UNKNOWN)[0]) === 'inherit';
    return start(runtime, { words, options, inShell: alwaysInShell || isOn(options.shell), inheritsStdin, at });
  };

/** `eval` and `exec`, whose further arguments are only names for the code to use. */
export const evaluates: LibraryFunction = ({ trace }, { args, at }) => {
  trace.executes(args.slice(0, 1), at);
  return derived(...args);
};
