// Records a command, with all that it starts in its turn, and works out how it leaves the shell.
import { filesFitting, hasWildcard, pathOf, UNKNOWN } from '../facts';
import { afterChild, entryFor, isOneOf, MOST_STATES, operands, programName, withVariable } from './command';
import type { ByProgram, Command, Reading, State, Streams } from './command';
import { afterGit, asGit } from './git';
import { inputOf } from './output';
import { startedBy, type Started } from './wrappers';

type Builtin = (command: Command, state: State, streams: Streams, reading: Reading) => State[];

function moved(state: State, word: string, { facts }: Reading): State {
  const named = word === '-' ? state.previous : pathOf(word, state.cwd, facts);
  return { ...state, cwd: filesFitting(named, facts)[0] ?? named, previous: state.cwd };
}

/** Each line that `read` may get is a way that things may stand. */
const readLine: Builtin = (command, state, _, reading) => {
  const names = operands(command.args, /^-[a-z]*[dnNptu]$/);
  const lines = names.length === 1 ? inputOf(command, reading.facts).match(/.+/g) : undefined;
  if (lines && lines.length > MOST_STATES) reading.isUnderstood = false;
  return (lines ?? [UNKNOWN]).map(line => names.reduce((next, name) => withVariable(next, name, [line]), state));
};

/** An alias works as a function that hands its arguments on. */
const defineAliases: Builtin = ({ args }, state, _, reading) => {
  const functions = new Map(state.functions);
  for (const [name = '', code] of args.map(arg => arg.split(/=(.*)/s)))
    functions.set(name, (inner, streams) =>
      reading.follow('bash', `${code} "$@"`, { ...inner, functions: state.functions }, streams),
    );
  return [{ ...state, functions }];
};

const folderIn = ({ args }: Command) => operands(args).find(word => word !== '/d') ?? '~';

const BUILTINS: ByProgram<Builtin> = [
  ['cd|set-location', (command, state, _, reading) => [moved(state, folderIn(command), reading)]],
  [
    'pushd|push-location',
    (command, state, _, reading) => [
      { ...moved(state, folderIn(command), reading), pushed: [state.cwd, ...state.pushed] },
    ],
  ],
  ['popd|pop-location', (_, state) => [{ ...state, cwd: state.pushed[0] ?? state.cwd, pushed: state.pushed.slice(1) }]],
  ['eval', ({ args }, state, streams, reading) => reading.follow('bash', args.join(' '), state, streams)],
  [
    'trap',
    ({ args }, state, streams, reading) =>
      afterChild(state, reading.follow('bash', operands(args)[0] ?? '', state, streams)),
  ],
  [
    'invoke-expression',
    (command, state, streams, reading) => {
      const code = operands(command.args).join(' ') || inputOf(command, reading.facts);
      return reading.follow('powershell', code, state, streams);
    },
  ],
  [
    'source|.',
    (command, state, streams, reading) =>
      command.args[0] === '/dev/stdin'
        ? reading.follow('bash', inputOf(command, reading.facts), state, { ...streams, input: [] })
        : start(command.args, state, streams, reading, command.isPowerShell),
  ],
  ['read', readLine],
  ['alias', defineAliases],
  ['unset', ({ args }, state) => [operands(args).reduce((next, name) => withVariable(next, name, []), state)]],
  ['set', ({ args }, state) => [args[0] === '--' ? withVariable(state, '@', args.slice(1)) : state]],
  [
    'shift',
    ({ args }, state) => [withVariable(state, '@', state.variables.get('@')?.slice(Number(args[0] ?? 1)) ?? [])],
  ],
  ['exit', () => []],
];
/** These run their command in the shell itself, so a `cd` after them counts. */
const IN_THE_SAME_SHELL = 'builtin|command|time';

function startInner(started: Started, parent: Command, outer: State, streams: Streams, reading: Reading): State[] {
  const cwd = pathOf(started.folder ?? '.', parent.cwd, reading.facts);
  let state = cwd === outer.cwd ? outer : { ...outer, cwd };
  const inner = { ...streams, parent, listers: started.listers ?? streams.listers };
  if ('code' in started) {
    const [name = '', ...parameters] = started.parameters ?? [];
    state = withVariable(withVariable(state, '0', [name]), '@', parameters);
    // A shell that took its code from the pipe has used it up.
    const input = started.code === inputOf(parent, reading.facts) ? [] : inner.input;
    const { isUnderstood } = reading;
    const ends = reading.follow(started.dialect ?? 'bash', started.code, state, { ...inner, input });
    if (started.isGuess) Object.assign(reading, { isUnderstood, isPlain: false });
    return ends;
  }
  const first = started.words.findIndex(word => !/^\w+=/.test(word));
  if (first < 0) return [state];
  for (const [name = '', value = ''] of started.words.slice(0, first).map(word => word.split(/=(.*)/s))) {
    state = withVariable(state, name, [value]);
    reading.isPlain = false;
  }
  return start(started.words.slice(first), state, inner, reading);
}

/** Adds a command to the reading. With no words, it is there for its redirections. */
export function record(words: string[], state: State, streams: Streams, reading: Reading, isPowerShell = false) {
  const [name = '', ...args] = words;
  const { facts } = reading;
  const [found = name] = hasWildcard(name) ? filesFitting(pathOf(name, state.cwd, facts), facts) : [];
  const { cwd, branches } = state;
  const { input, listers = [], parent } = streams;
  const plain = { words, program: programName(found), args, cwd, branches, isPowerShell, input, listers };
  const command: Command = { ...plain, parent, reads: [], writes: [] };
  const recorded = command.program === 'git' ? asGit(command, state, facts) : { command };
  reading.commands.push(recorded.command);
  return recorded;
}

export function start(
  words: string[],
  state: State,
  streams: Streams,
  reading: Reading,
  isPowerShell = false,
): State[] {
  return reading.step(state, () => {
    const { command, alias } = record(words, state, streams, reading, isPowerShell);
    const builtin = entryFor(BUILTINS, command);
    if (builtin) return builtin(command, state, streams, reading);

    const started = alias
      ? [{ code: `${alias} "$@"`, parameters: ['git', ...command.args] }]
      : startedBy(command, reading.facts);
    if (started.length === 0) {
      streams.output.push(command);
      return [afterGit(command, state, reading.facts)];
    }
    const ends = started.flatMap(one => startInner(one, command, state, streams, reading));
    return isOneOf(IN_THE_SAME_SHELL, command.program) ? ends : afterChild(state, ends);
  });
}
