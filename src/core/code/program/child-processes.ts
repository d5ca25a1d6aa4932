import { markHandled } from '../flow';
import type { Place } from '../place';
import { codeGivenTo } from '../executed';
import { derived, inputIn, itemsOf, literal, optionsOf, partsOf, textOf, UNKNOWN, type Value } from '../value';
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

/** A child is followed only where the payload goes with it. What it prints and how it ends is for its parent to judge. */
function start({ trace, process }: Runtime, { words: given, options, inShell, inheritsStdin, at }: Child): void {
  const words = inShell ? [literal('sh'), literal('-c'), ...given] : given.map(asWord);
  const env = new Map([...process.env, ...entriesOf(options.env)]);
  const child = { words, open: true, env, at };
  const stdin = options.input ?? UNKNOWN;
  const code = inShell ? given : codeGivenTo(child, stdin);
  for (const name of inShell ? given.flatMap(programsIn) : [textOf(words[0])]) trace.startsProgram(name, at);
  trace.executes(code, at);

  const sharesStdin = inheritsStdin && !options.input && !trace.flow.path.stdinReadAt;
  const getsPayload = sharesStdin || [...words, stdin, ...env.values()].some(inputIn);
  if (!getsPayload || code.some(inputIn) || textOf(words[0]) === undefined) return;
  const streams = {
    stdout: 'elsewhere',
    stderr: 'elsewhere',
    ...(!sharesStdin && { stdin: { given: stdin } }),
  } as const;
  markHandled(trace.withStreams(streams, () => trace.expectingFailure(() => process.start(child))));
}

/** `subprocess.run` and its like. With `shell=True`, only the first of a list is code. */
export const startsFromPython =
  (alwaysInShell: boolean): LibraryFunction =>
  (runtime, { args, named, at }) => {
    const inShell = alwaysInShell || isOn(named.shell);
    for (const command of optionsOf(args[0] ?? named.args ?? UNKNOWN)) {
      const words = (command.kind === 'list' ? command.items : [command]).slice(0, inShell ? 1 : undefined);
      start(runtime, { words, options: named, inShell, inheritsStdin: !named.stdin, at });
    }
    return UNKNOWN;
  };

/** `child_process.spawn` and its like. With `shell: true`, the arguments are code as well. */
export const startsFromJavaScript =
  (alwaysInShell: boolean): LibraryFunction =>
  (runtime, { args: [program = UNKNOWN, ...rest], at }) => {
    const options = Object.fromEntries(rest.flatMap(entriesOf));
    const args = alwaysInShell || !rest[0] || rest[0].kind === 'object' ? [] : rest.slice(0, 1);
    const words = [program, ...args].flatMap(word => (word.kind === 'list' ? word.items : [word]));
    const inheritsStdin = textOf(itemsOf(options.stdio ?? UNKNOWN)[0]) === 'inherit';
    start(runtime, { words, options, inShell: alwaysInShell || isOn(options.shell), inheritsStdin, at });
    return UNKNOWN;
  };

/** `eval` and `exec`, whose further arguments are only names for the code to use. */
export const evaluates: LibraryFunction = ({ trace }, { args, at }) => {
  trace.executes(args.slice(0, 1), at);
  return derived(...args);
};
