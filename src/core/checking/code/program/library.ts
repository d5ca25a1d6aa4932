// Library functions that the two languages have alike, under different names.
import { dirname } from 'pathe';
import { codeGivenTo, readsCodeFromStdin } from '../executed';
import { markHandled } from '../flow';
import type { Place } from '../place';
import {
  derived,
  either,
  inputIn,
  itemsOf,
  literal,
  mapOptions,
  objectWith,
  optionsOf,
  partsOf,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import { joinedPath, madeAbsolute } from './methods';
import type { LibraryFunction, Runtime } from './runtime';
import { truthOf } from './truth';

interface Child {
  /** It may get more words than these. */
  open?: boolean;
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
function start(runtime: Runtime, { words: given, options, inShell, inheritsStdin, open = true, at }: Child): Value {
  const { trace, process } = runtime;
  const words = inShell ? [literal('sh'), literal('-c'), ...given] : given.map(asWord);
  const env = new Map([...process.env, ...entriesOf(options.env)]);
  const child = { words, open: true, env, at };
  const stdin = options.input ?? UNKNOWN;
  const code = inShell ? given : codeGivenTo(child, stdin);
  for (const name of inShell ? given.flatMap(programsIn) : [textOf(words[0])]) trace.startsProgram(name, at);
  trace.executes(code, at);
  const line = inShell ? textOf(given[0])?.split(' ') : given.map(textOf);
  if (line) trace.reading.programCalls.push({ words: line, open: open && !inShell, at });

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
      const open = command.kind === 'list' && command.open;
      return start(runtime, { words, options, inShell, inheritsStdin: !options.stdin, open, at });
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

export const first: LibraryFunction = (_, { args: [value = UNKNOWN] }) => value;

export const toJson: LibraryFunction = (_, { args: [of = UNKNOWN] }) => ({ kind: 'json', of });

export const fromJson: LibraryFunction = ({ trace }, { args: [text = UNKNOWN] }) => trace.parseJson(text);

export const readsStdin: LibraryFunction = ({ trace }, { at }) => trace.readStdin(at);

/** `os.write` and `fs.writeSync`, whose file may be one of the streams. */
export const writesToFile: LibraryFunction = ({ trace }, { args: [file, text = UNKNOWN], at }) => {
  const name = file?.kind === 'library' ? file.name : (textOf(file) ?? '');
  if (/^(1|\/dev\/stdout|process\.stdout\.fd)$/.test(name)) trace.print('stdout', text, at);
  if (/^(2|\/dev\/stderr|process\.stderr\.fd)$/.test(name)) trace.print('stderr', text, at);
  return UNKNOWN;
};

export const joinsPath: LibraryFunction = (_, { args }) => joinedPath(args);

export const resolvesPath: LibraryFunction = (_, { args }) => madeAbsolute(joinedPath(args));

export const parentFolder: LibraryFunction = (_, { args: [path = UNKNOWN] }) =>
  mapOptions(path, option => (textOf(option) ? literal(dirname(textOf(option) ?? '')) : derived(option)));

export const looksAtFile: LibraryFunction = ({ trace }, { args: [path], at }) => {
  trace.looksFor(path, at);
  return UNKNOWN;
};

export const changesFolder: LibraryFunction = ({ flow, trace }) => {
  flow.cells.set(trace.folder, UNKNOWN);
  return UNKNOWN;
};

export function toRegex(pattern: Value, anchor = ''): Value {
  return mapOptions(pattern, option =>
    option.kind === 'literal' ? { kind: 'regex', source: anchor + option.text, at: option.at } : option,
  );
}

export const makesRegex: LibraryFunction = (_, { args: [pattern = UNKNOWN] }) => toRegex(pattern);

export const isStdinFile = (file: Value | undefined): boolean =>
  /^(0|\/dev\/stdin)$/.test(textOf(file) ?? '') || (file?.kind === 'library' && file.name.endsWith('.stdin.fd'));
