import { sameFor } from '../../../spec/shape';
import { isEscaping } from '../executed';
import { noteName } from '../notes';
import type { Place } from '../place';
import type { Print } from '../reading';
import {
  constant,
  derived,
  emptyObject,
  inert,
  joined,
  list,
  literal,
  mapOptions,
  partsOf,
  spaced,
  textOf,
  UNKNOWN,
  type FunctionCall,
  type ObjectValue,
  type Value,
} from '../value';
import { callNow } from './functions';
import {
  changesFolder,
  evaluates,
  first,
  fromJson,
  isStdinFile,
  joinsPath,
  looksAtFile,
  makesRegex,
  parentFolder,
  readsStdin,
  resolvesPath,
  startsFromPython,
  toJson,
  toRegex,
  writesToFile,
} from './library';
import { argument, orElse, variable } from './members';
import { printToStderr } from './python-stderr';
import { library, type LibraryFunction, type Runtime } from './runtime';
import { truthOf } from './truth';

/** A parser of `argparse`, for a hook that passes no arguments: what it expects is absent, and its flags are off. */
const argumentParser: LibraryFunction = (runtime, { at }) => {
  const parsed: ObjectValue = { ...emptyObject(at), open: true };
  const { args, argsOpen } = runtime.process;
  let positionals = 0;
  const add = ({ args: [name], named, at }: FunctionCall): Value => {
    const key = textOf(name) ?? '';
    const isAbsentFlag = textOf(named.action) === 'store_true' && args.length === 1 && !argsOpen;
    if (isAbsentFlag) parsed.entries.set(key.replace(/^-+/, '').replaceAll('-', '_'), { value: constant(false) });
    if (!/^\w+$/.test(key) || named.choices || textOf(named.nargs) === '*' || args.length > 1) return UNKNOWN;
    const value = argument(runtime, ++positionals, at);
    noteName(key, value);
    parsed.entries.set(key, { value: named.default ? orElse(runtime, value, named.default) : value });
    return UNKNOWN;
  };
  const entries: ObjectValue['entries'] = new Map([
    ['add_argument', { value: { kind: 'function', call: add } }],
    ['parse_args', { value: { kind: 'function', call: () => parsed } }],
  ]);
  return { ...emptyObject(at), open: true, entries };
};

function write({ trace }: Runtime, file: Value, value: Value, at: Place, toStderr?: Print['toStderr']): Value {
  const stream = file.kind === 'library' ? /^sys\.(stdout|stderr)(\.buffer)?$/.exec(file.name)?.[1] : undefined;
  if (stream) trace.print(stream as Print['stream'], value, at, { toStderr });
  else if (file.kind === 'either') trace.mayPrint(at);
  return UNKNOWN;
}

const writesTo =
  (stream: string): LibraryFunction =>
  (runtime, { args: [text = UNKNOWN], at }) =>
    write(runtime, library(stream), text, at);

const print: LibraryFunction = (runtime, { args, named, at }) => {
  if (named['**']) {
    runtime.trace.mayPrint(at);
    return UNKNOWN;
  }
  const text = joined(spaced(args));
  const toStderr = named.file ? undefined : printToStderr(at, runtime.trace.reading.units);
  return write(runtime, named.file ?? library('sys.stdout'), text, at, toStderr);
};

/** Given anything but a number, `sys.exit` prints it to stderr and exits 1. */
const exit: LibraryFunction = ({ flow, trace }, { args: [code = constant(0)], at }) => {
  const isText = code.kind === 'literal' || code.kind === 'joined';
  if (isText) trace.print('stderr', code, at);
  flow.exit(
    isText
      ? constant(1, at)
      : mapOptions(code, option => (option.kind === 'constant' && !option.at ? { ...option, at } : option)),
  );
  return UNKNOWN;
};

/** No `except` catches `os._exit`, so one inside a `try` is not lost. */
const exitAtOnce: LibraryFunction = (runtime, call) => {
  const { exits } = runtime.flow;
  const before = exits.length;
  exit(runtime, call);
  if (runtime.trace.expectsFailure) for (const made of exits.slice(before)) made.handled = true;
  return UNKNOWN;
};

/** A read with a size may leave the rest. */
const read: LibraryFunction = ({ trace }, { args: [size], at }) =>
  Number(textOf(size)) < 100 ? UNKNOWN : trace.readStdin(at, size ? 'part' : 'all');

const load: LibraryFunction = ({ trace }, { args: [file], at }) =>
  file?.kind === 'library' && file.name.startsWith('sys.stdin') ? trace.parseJson(trace.readStdin(at)) : UNKNOWN;

const matching =
  (anchor: string): LibraryFunction =>
  ({ trace }, { args: [pattern = UNKNOWN, subject = UNKNOWN] }) => {
    trace.compare(subject, 'regex', toRegex(pattern, anchor));
    return derived(pattern, subject);
  };

const addsSearchFolder: LibraryFunction = ({ searchPath, process }, { args }) => {
  const folder = process.loader.pathOf(args.at(-1));
  if (folder) searchPath.unshift(folder);
  return UNKNOWN;
};

const startsProgram =
  (inShell: boolean): LibraryFunction =>
  (runtime, call) => {
    const { named, at } = call;
    if (!named.stdout && !(named.capture_output && truthOf(named.capture_output))) runtime.trace.mayPrint(at);
    return startsFromPython(inShell)(runtime, call);
  };

/** A line that starts with fixed words names its program, whatever follows. */
function wordsOf(line: Value): Value {
  const [start, ...rest] = partsOf(line);
  const fixed = textOf(start)?.match(/\S+(?=\s)/g);
  return fixed && rest.length > 0 ? list([...fixed.map(word => literal(word)), derived(...rest)], true) : derived(line);
}

/** What is written to a file of its own reaches neither stream. */
function fileToWrite(path: Value | undefined): Value {
  const stream = /^\/dev\/(stdout|stderr)$/.exec(textOf(path) ?? '')?.[1];
  return library(stream ? `sys.${stream}` : 'io.TextIOWrapper');
}

const configuresLog: LibraryFunction = (runtime, { named: { stream } }) => {
  runtime.logsToStdout = stream?.kind === 'library' && stream.name === 'sys.stdout';
  return UNKNOWN;
};

/** Only for the levels that are on by default. */
const logs: LibraryFunction = ({ trace, logsToStdout }, { args: [text = UNKNOWN], at }) => {
  if (logsToStdout) trace.print('stdout', text, at);
  else trace.mayPrint(at);
  return UNKNOWN;
};

export const PYTHON_FUNCTIONS: Readonly<Record<string, LibraryFunction>> = {
  print,
  ...sameFor('sys.exit exit quit SystemExit', exit),
  'os._exit': exitAtOnce,
  ...sameFor('sys.stdin.read sys.stdin.readline sys.stdin.buffer.read input', read),
  'sys.stdin.readlines': (runtime, call) => list([readsStdin(runtime, call)], true),
  'io.TextIOWrapper': first,
  'argparse.ArgumentParser': argumentParser,
  'asyncio.to_thread': (runtime, { args: [run, ...args], at }) =>
    run?.kind === 'library' && run.name === 'sys.stdin.read' ? runtime.trace.readStdin(at) : callNow(run, args, at),
  'logging.basicConfig': configuresLog,
  'logging.getLogger': ({ logsToStdout }) => (logsToStdout ? library('logging') : UNKNOWN),
  ...sameFor('logging.warning logging.error logging.critical', logs),
  'os.write': writesToFile,
  // Where its block ends is not followed, so nothing more is known of stdout.
  'contextlib.redirect_stdout': ({ trace }) => {
    trace.streams = { ...trace.streams, stdout: 'elsewhere' };
    return UNKNOWN;
  },
  ...sameFor('str int set frozenset tuple list asyncio.run os.path.normpath', first),
  ...sameFor('os.path.abspath os.path.realpath', resolvesPath),
  ...sameFor('os.path.join pathlib.Path', joinsPath),
  ...sameFor('os.path.exists os.path.isfile os.path.isdir', looksAtFile),
  ...sameFor('sys.path.insert sys.path.append', addsSearchFolder),
  ...sameFor('subprocess.run subprocess.call subprocess.check_call subprocess.Popen', startsProgram(false)),
  ...sameFor('os.system asyncio.create_subprocess_shell', startsProgram(true)),
  ...sameFor('os.popen subprocess.getoutput subprocess.getstatusoutput', startsFromPython(true)),
  'subprocess.check_output': startsFromPython(false),
  ...sameFor<LibraryFunction>('os.execv os.execvp os.execve os.execvpe', (runtime, call) =>
    startsProgram(false)(runtime, { ...call, args: call.args.slice(1) }),
  ),
  ...sameFor<LibraryFunction>('os.execl os.execlp', (runtime, call) =>
    startsProgram(false)(runtime, { ...call, args: [list(call.args.slice(1))] }),
  ),
  'asyncio.create_subprocess_exec': (runtime, call) =>
    startsProgram(false)(runtime, { ...call, args: [list(call.args)] }),
  ...sameFor('eval exec', evaluates),
  ...sameFor<LibraryFunction>('shlex.quote shlex.join pipes.quote len bool any all', (_, { args }) =>
    inert(derived(...args)),
  ),
  'shlex.split': (_, { args: [line = UNKNOWN] }) => wordsOf(line),
  're.sub': (_, { args }) => (isEscaping(args.slice(0, 2).map(textOf).join(' ')) ? inert : derived)(...args),
  ...sameFor('re.match re.fullmatch', matching('^')),
  ...sameFor<LibraryFunction>(
    'fnmatch.fnmatch fnmatch.fnmatchcase',
    ({ trace }, { args: [subject = UNKNOWN, pattern = UNKNOWN] }) => {
      trace.compare(subject, 'glob', pattern);
      return derived(subject);
    },
  ),
  're.search': matching(''),
  're.compile': makesRegex,
  'json.loads': fromJson,
  'json.load': load,
  'json.dumps': toJson,
  'json.dump': (runtime, { args: [of = UNKNOWN, file = UNKNOWN], at }) =>
    write(runtime, file, { kind: 'json', of }, at),
  ...sameFor('sys.stdout.write sys.stdout.buffer.write', writesTo('sys.stdout')),
  ...sameFor('sys.stderr.write sys.stderr.buffer.write sys.stderr.writelines', writesTo('sys.stderr')),
  ...sameFor('sys.stdin.isatty sys.stdout.isatty sys.stderr.isatty', () => constant(false)),
  'os.path.dirname': parentFolder,
  'os.chdir': changesFolder,
  'os.getenv': (runtime, { args: [name, fallback], at }) => {
    const value = name?.kind === 'literal' ? variable(runtime, name.text, name.at ?? at) : UNKNOWN;
    return fallback ? orElse(runtime, value, fallback) : value;
  },
  dict: (_, { args, named, at }) => ({
    ...emptyObject({ ...at, inexact: true }),
    entries: new Map(Object.entries(named).map(([name, value]) => [name, { value }])),
    open: args.length > 0,
  }),
  open: (runtime, call) => {
    if (isStdinFile(call.args[0])) return library('sys.stdin');
    return /[wa]/.test(textOf(call.args[1]) ?? '') ? fileToWrite(call.args[0]) : looksAtFile(runtime, call);
  },
};
