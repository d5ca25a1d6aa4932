import { sameFor } from '../../../spec/shape';
import { textAt } from '../place';
import type { Print } from '../reading';
import {
  constant,
  derived,
  either,
  emptyObject,
  itemsOf,
  joined,
  list,
  spaced,
  textOf,
  UNKNOWN,
  type Value,
} from '../value';
import { callBack, callNow } from './functions';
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
  startsFromJavaScript,
  toJson,
  writesToFile,
} from './library';
import { argumentList, expectedArguments, mayOverwrite } from './members';
import { concatenated, entryValues, pairsOf } from './methods';
import { library, type LibraryFunction, type Runtime } from './runtime';
import { contains } from './truth';

const logs =
  (stream: Print['stream']): LibraryFunction =>
  ({ trace }, { args, at }) => {
    const text = joined(spaced(args));
    const callee = /^console\.(log|info|debug)/.exec(textAt(at))?.[0];
    const toStderr = callee ? { ...at, end: at.start + callee.length, text: 'console.error' } : undefined;
    trace.print(stream, text, at, { toStderr });
    return UNKNOWN;
  };

const writes =
  (stream: Print['stream']): LibraryFunction =>
  ({ trace }, { args: [text = UNKNOWN, ...rest], at }) => {
    trace.print(stream, text, at);
    return callNow(rest.at(-1), [], at);
  };

const exit: LibraryFunction = ({ flow, exitCode }, { args: [code], at }) => {
  flow.exit(code ?? (exitCode.value.kind === 'constant' ? constant(0, at) : exitCode.value));
  return UNKNOWN;
};

const readsFile: LibraryFunction = (runtime, call) =>
  isStdinFile(call.args[0]) ? readsStdin(runtime, call) : looksAtFile(runtime, call);

const nextChunk: LibraryFunction = (runtime, call) => (runtime.streamed ??= readsStdin(runtime, call));

/** A listener may use what is defined below it. One inside a function may settle a promise, whose value is needed at once. */
function afterTopLevel({ callers, flow, waiting }: Runtime, run: () => void): void {
  if (callers.length === 0 && flow.path.conditions.length === 0) waiting.push(run);
  else run();
}

/** Stdin's `data` comes with the payload, and `end` comes once. */
const listens: LibraryFunction = (runtime, call) => {
  const { args, at, self = UNKNOWN } = call;
  const [event, callback] = args;
  const name = textOf(event) ?? '';
  if (/^(data|line)$/.test(name)) callNow(callback, [nextChunk(runtime, call)], at);
  else if (name === 'readable') callNow(callback, [], at);
  else if (name === 'end' || name === 'close') afterTopLevel(runtime, () => callNow(callback, [], at));
  else callBack(runtime, callback, [UNKNOWN], at, name === 'error' ? 'error' : 'loop');
  return self;
};

/** A promise stands for the value with which it is resolved. */
const promise: LibraryFunction = (_, { args: [executor], at }) => {
  const results: Value[] = [];
  const settle = (keeps: boolean): Value => ({
    kind: 'function',
    call: ({ args: [value = UNKNOWN] }) => {
      if (keeps) results.push(value);
      return UNKNOWN;
    },
  });
  callNow(executor, [settle(true), settle(false)], at);
  return either(results);
};

const startsProgram =
  (inShell: boolean): LibraryFunction =>
  (runtime, call) => {
    const { args, at } = call;
    const inherits = args.some(arg => arg.kind === 'object' && arg.entries.has('stdio'));
    if (inherits) runtime.trace.mayPrint(at);
    const child = startsFromJavaScript(inShell)(runtime, call);
    callBack(runtime, args.at(-1), [UNKNOWN], at);
    return child;
  };

export const JAVASCRIPT_FUNCTIONS: Readonly<Record<string, LibraryFunction>> = {
  ...sameFor('console.log console.info console.debug', logs('stdout')),
  ...sameFor('console.error console.warn', logs('stderr')),
  ...sameFor('process.exit Deno.exit', exit),
  ...sameFor('fs.readFileSync fs.promises.readFile fs/promises.readFile', readsFile),
  ...sameFor('fs.existsSync fs.statSync', looksAtFile),
  ...sameFor('process.stdin.on process.stdin.once', listens),
  ...sameFor(
    'String Number Set Response Object.freeze Promise.resolve Buffer.from url.fileURLToPath path.normalize',
    first,
  ),
  'path.join': joinsPath,
  'path.resolve': resolvesPath,
  ...sameFor(
    'child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync',
    startsProgram(false),
  ),
  ...sameFor('Bun.spawn Bun.spawnSync Deno.Command execa.execa execa.execaSync', startsProgram(false)),
  ...sameFor('child_process.exec child_process.execSync shelljs.exec', startsProgram(true)),
  ...sameFor('execa.execaCommand execa.execaCommandSync', startsProgram(true)),
  ...sameFor('eval vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script', evaluates),
  Function: (runtime, call) => evaluates(runtime, { ...call, args: call.args.slice(-1) }),
  'util.promisify': (_, { args: [wrapped = UNKNOWN] }) =>
    wrapped.kind === 'library' && wrapped.name.startsWith('child_process.') ? wrapped : UNKNOWN,
  'process.stdout.write': writes('stdout'),
  'process.stderr.write': writes('stderr'),
  'process.stdin.setEncoding': () => library('process.stdin'),
  'process.chdir': changesFolder,
  'process.argv.slice': (runtime, { args: [from], at }) =>
    textOf(from) === '2' ? expectedArguments(runtime, at) : UNKNOWN,
  'process.argv.includes': (runtime, { args: [word = UNKNOWN], self = UNKNOWN }) =>
    contains(runtime, word, argumentList(runtime, self)),
  'Promise.race': (_, { args: [promises = UNKNOWN] }) => itemsOf(promises)[0] ?? UNKNOWN,
  'process.on': (runtime, { args: [, callback], at }) => callBack(runtime, callback, [UNKNOWN], at, 'error'),
  'process.stdin.read': nextChunk,
  'process.stdin.toArray': (runtime, call) => list([readsStdin(runtime, call)], true),
  'fs.readSync': ({ trace }, { args: [file], at }) =>
    isStdinFile(file) ? derived(trace.readStdin(at, 'part')) : UNKNOWN,
  'Bun.stdin.stream': () => library('Bun.stdin'),
  ...sameFor('Bun.stdin.text Deno.stdin.readable.text stream/consumers.text', readsStdin),
  ...sameFor<LibraryFunction>('Bun.stdin.json Deno.stdin.readable.json stream/consumers.json', ({ trace }, { at }) =>
    trace.parseJson(trace.readStdin(at)),
  ),
  ...sameFor('fs.writeSync fs.writeFileSync', writesToFile),
  'readline.createInterface': (_, { args: [options = emptyObject()] }) =>
    (options.kind === 'object' && options.entries.get('input')?.value) || UNKNOWN,
  'Buffer.concat': (_, { args: [chunks = UNKNOWN] }) => concatenated(chunks),
  'JSON.parse': fromJson,
  'JSON.stringify': toJson,
  'Object.assign': (_, { args }) => {
    if (args[0]?.kind === 'object') mayOverwrite(args[0], either(args.slice(1)));
    return derived(...args);
  },
  'Object.entries': (_, { args: [owner = UNKNOWN] }) => pairsOf(owner),
  'Object.values': (_, { args: [owner = UNKNOWN] }) => entryValues(owner),
  'path.dirname': parentFolder,
  'module.createRequire': () => library('require'),
  setTimeout: (runtime, { args: [callback], at }) => callBack(runtime, callback, [], at, 'error'),
  RegExp: makesRegex,
  Promise: promise,
};
