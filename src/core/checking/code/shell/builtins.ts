import { dirname } from 'pathe';
import { isRooted, pathFrom } from '../../../paths';
import { sameFor } from '../../../spec/shape';
import { textAt } from '../place';
import { constant, derived, list, literal, mangled, textOf, UNKNOWN, type Value } from '../value';
import { runArithmetic } from './compounds';
import { argsCell, FAILED, OK, runUnit, type Program, type Shell } from './shell';
import { testArguments } from './tests';

const DEEPEST_SOURCE = 20;

const set: Program = (shell, { args }) => {
  const words = args.map(word => textOf(word) ?? '');
  if (words[0] === '--') shell.flow.cells.set(shell.frame.args, derived(...args));
  for (const [index, word] of words.entries()) {
    const named = /^[-+]\w*o$/.test(word) ? words[index + 1] : undefined;
    const value = constant(word.startsWith('-'));
    if (/^[-+]\w*e/.test(word) || named === 'errexit') shell.flow.cells.set(shell.options.errexit, value);
    if (named === 'pipefail') shell.flow.cells.set(shell.options.pipefail, value);
  }
  return OK;
};

const source: Program = (shell, { args: [file, ...args], at }) => {
  const { loader } = shell.process;
  if (textOf(file) === '/dev/stdin') shell.trace.executes([shell.trace.waitingInput], at);
  if (file && /^\S+ +<\(/.test(textAt(at))) shell.trace.executes([file], at);
  const path = shell.frames.length < DEEPEST_SOURCE ? loader.pathOf(file) : undefined;
  if (at.file.path) shell.trace.opens(file, at);
  if (!path) shell.trace.couldNotRead(textAt(at), 'its path is known only when the hook runs');
  const load = () => path && loader.load(path, 'included', at, shell.frame.unit.language);
  // With 2>/dev/null, the file is one that may be absent.
  const unit = /2> *\/dev\/null/.test(textAt(at)) ? shell.trace.expectingFailure(load) : load();
  shell.hasUnreadFunctions ||= !unit;
  if (!unit) return UNKNOWN;
  const own = args.length > 0 ? { args: argsCell(args, false), ownsScriptArgs: false } : {};
  return shell.flow.land(returns => runUnit(shell, { ...shell.frame, ...own, unit, returns }));
};

const read: Program = (shell, { args, at }) => {
  const texts = args.map(word => textOf(word) ?? '');
  const fromElsewhere = texts.some(text => /^-\w*[unN]/.test(text));
  const hasTimeLimit = texts.some(text => /^-\w*t/.test(text));
  const given = fromElsewhere ? UNKNOWN : shell.trace.readStdin(at, hasTimeLimit ? 'part' : 'all');
  const line = texts.some(text => /^-\w*r/.test(text)) ? given : mangled(given, at);
  const names = texts.filter((text, index) => /^[a-z_]\w*$/i.test(text) && !/^-\w*[dp]$/.test(texts[index - 1] ?? ''));
  if (names.length === 0) names.push('REPLY');
  for (const name of names)
    shell.set(name, names.length === 1 && /^(stdin|field)$/.test(line.kind) ? line : derived(line));
  const readsToTheEnd = args.some((word, index) => textOf(word) === '' && /^-\w*d$/.test(texts[index - 1] ?? ''));
  return readsToTheEnd ? { kind: 'unknown', fails: { at, cause: 'end-of-input' } } : derived(line);
};

const mapfile: Program = (shell, { args, at }) => {
  const lines = args.some(word => textOf(word) === '-u') ? UNKNOWN : shell.trace.readStdin(at);
  shell.set(textOf(args.at(-1)) ?? '', list([derived(lines)], true));
  return OK;
};

const cd: Program = (shell, { args }) => {
  const path = shell.process.loader.pathOf(args.at(-1));
  shell.flow.cells.set(shell.trace.folder, path ? literal(path) : UNKNOWN);
  // Taken to succeed, or the folder after `cd "$dir" && pwd` would not be known.
  return path ? OK : UNKNOWN;
};

const printsPath =
  (compute: (path: string, shell: Shell) => string | undefined): Program =>
  (shell, { args, at }) => {
    const given = textOf(args.at(-1));
    const path = given === undefined ? undefined : compute(given, shell);
    shell.trace.print('stdout', path ? literal(path) : derived(...args), at);
    return OK;
  };

const realpath = printsPath(path => (isRooted(path) ? pathFrom(path, '.') : undefined));

/** Where the project is a repository, its root is known. */
const git: Program = (shell, { args, open, at }) => {
  const { loader } = shell.process;
  const asksForRoot = args.map(textOf).join(' ') === 'rev-parse --show-toplevel';
  const folder = asksForRoot ? loader.pathOf(literal('.')) : undefined;
  if (!folder || (loader.facts.kindOf(`${folder}/.git`) ?? 'missing') === 'missing')
    return shell.process.start({ words: [literal('git'), ...args], open, at, env: new Map() });
  shell.trace.print('stdout', literal(folder), at);
  return OK;
};

/** Its last command is `exit 0`, and it neither leaves before nor looks at the status. */
const ALWAYS_EXITS_0 = /^((?:(?!\bexit\b|\breturn\b|\$\?).)*[;{\n])?\s*exit 0[\s;}]*$/s;
const ENDS_IN_EXIT_0 = /[;{\n][ \t]*exit 0[\s;}]*$/;

const trap: Program = ({ flow, trace, options, functions }, { args, at }) => {
  const [action = '', ...signals] = args.map(word => textOf(word) ?? '');
  trace.executes(args.slice(0, 1), at);
  const isOnExit = signals.some(signal => signal === 'EXIT' || signal === '0');
  if (!isOnExit && !signals.includes('ERR')) return OK;
  // The trap has the last word on how a failure ends the script.
  if (/\bexit\b|^\w+$/.test(action)) flow.cells.set(options.errexit, UNKNOWN);
  const codeOf = (name: string) => {
    const called = functions.get(name);
    return called ? called.unit.text.slice(called.node.pos, called.node.end) : action;
  };
  const [program = ''] = action.split(' ');
  if (signals.includes('ERR')) flow.cells.set(options.failureExitsZero, constant(ENDS_IN_EXIT_0.test(codeOf(program))));
  const code = codeOf(action);
  if (isOnExit) flow.cells.set(options.trapExitsZero, constant(ALWAYS_EXITS_0.test(code)));
  if (isOnExit && code.includes('>&2')) trace.print('stderr', UNKNOWN, at);
  return OK;
};

const leavesLoop: Program = ({ flow, loops }) => {
  flow.jump(loops.at(-1), OK);
  return OK;
};

const ending = (shell: Shell, code: Value | undefined): Value => code ?? shell.status.value;
const silent: Program = () => UNKNOWN;
const actsSilently: Program = ({ trace }) => {
  trace.reading.acts = true;
  return UNKNOWN;
};

/** What the shell does itself, and the programs that find a script's own folder. */
export const TRACED_BUILTINS: Readonly<Record<string, Program>> = {
  set,
  ...sameFor('source .', source),
  read,
  ...sameFor('mapfile readarray', mapfile),
  ...sameFor('cd pushd', cd),
  ...sameFor('break continue', leavesLoop),
  ...sameFor('true :', () => OK),
  false: () => FAILED,
  test: (shell, { args, at }) => testArguments(shell, args, at),
  '[': (shell, { args, at }) => testArguments(shell, args.slice(0, -1), at),
  dirname: printsPath(dirname),
  ...sameFor('realpath readlink', realpath),
  pwd: ({ trace }, { at }) => {
    trace.print('stdout', trace.folder.value.kind === 'literal' ? trace.folder.value : UNKNOWN, at);
    return OK;
  },
  exit: (shell, { args: [code] }) => {
    const isOverruled = shell.isOn('trapExitsZero');
    if (isOverruled) shell.flow.statusOf(ending(shell, code), 'later-exit');
    shell.flow.exit(isOverruled ? OK : ending(shell, code));
    return OK;
  },
  return: (shell, { args: [code] }) => {
    shell.flow.jump(shell.frame.returns, ending(shell, code));
    return OK;
  },
  shift: ({ flow, frame: { args }, loops }, { args: [count] }) => {
    const known = args.value.kind === 'list' && loops.length === 0 ? args.value : undefined;
    flow.cells.set(args, known ? list(known.items.slice(Number(textOf(count) ?? 1)), known.open) : derived(args.value));
    return OK;
  },
  trap,
  git,
  let: (shell, { args, at }) => runArithmetic(shell, textOf(args.at(-1)) ?? '', at),
  eval: (shell, call) => {
    shell.trace.executes(call.args, call.at);
    shell.trace.reading.delegates = true;
    shell.trace.mayPrint(call.at);
    shell.mayExit(call);
    return UNKNOWN;
  },
  unset: (shell, { args }) => {
    for (const name of args) shell.set(textOf(name) ?? '', literal(''));
    return OK;
  },
  ...sameFor('mkdir touch sleep shopt umask wait', silent),
  ...sameFor('rm mv cp chmod kill', actsSilently),
};
