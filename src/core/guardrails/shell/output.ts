// What a command prints, as far as the call's text shows it.
import { folderOf } from '../../paths';
import { baseName, pathOf, UNKNOWN, type Facts } from '../facts';
import { entryFor, has, operands, valuesOf, type ByProgram, type Command } from './command';
import { branchIn } from './git';

export const LISTS_FILES = 'find|fd|ls|git ls-files|get-childitem|get-item|resolve-path';
const PICKS_BY_NAME = /^-(i?name|i?path|i?wholename|i?regex)$/;

/** Where `find` starts. */
function startsOf(args: string[]): string[] {
  const rest = args.filter(arg => !/^-[HLPEx]$/.test(arg));
  const end = rest.findIndex(arg => /^[-!(]/.test(arg));
  const folders = end < 0 ? rest : rest.slice(0, end);
  return folders.length > 0 ? folders : ['.'];
}

function soughtBy(args: string[]): string[] {
  // Without -o after it, what is pruned is what is found.
  const isSkipped = (at: number) => args[at + 1] === '-prune' && args.slice(at).some(arg => /^-or?$/.test(arg));
  const isLeftOut = (at: number) => /^(!|-not)$/.test(args[at - 2] ?? '') || isSkipped(at);
  return args.flatMap((arg, at) => {
    const test = args[at - 1] ?? '';
    if (arg === '-empty') return UNKNOWN;
    if (!PICKS_BY_NAME.test(test) || isLeftOut(at) || arg === '*') return [];
    return test.endsWith('regex') ? UNKNOWN : arg.replace(/^[.*]\//, '');
  });
}

/** The files that a listing names, as paths with wildcards. One that picks no names gives its folders. */
export function listedBy({ program, args }: Command): string[] {
  const within = (folders: string[], names: string[], between: string) =>
    names.length === 0 ? folders : folders.flatMap(folder => names.map(name => folder + between + name));
  if (program === 'find') return within(startsOf(args), soughtBy(args), '/**/');
  const places = operands(args, /^-(Filter|Include|Exclude|Depth|[etE])$/);
  if (program === 'fd') return [`${places[1] ?? '.'}/**/${places[0] ?? `*.${valuesOf(args, /^-e$/)[0] ?? UNKNOWN}`}`];
  const names = valuesOf(args, /^-(Filter|Include)$/).filter(name => name !== '*');
  return within(places.length > 0 ? places : ['.'], names, has(args, '-Recurse') ? '/**/' : '/');
}

const unescaped = (text: string) => text.replace(/\\[nt0]/g, escape => (escape === '\\t' ? '\t' : '\n'));

function formatted([format = '', ...values]: string[]): string {
  let text = '';
  const rest = [...values];
  do text += unescaped(format).replace(/%[-\d.]*[a-z]/g, () => rest.shift() ?? '');
  while (rest.length > 0 && rest.length < values.length);
  return text;
}

function echoed({ args }: Command): string {
  const start = args.findIndex(arg => !/^-[neE]+$/.test(arg));
  return `${unescaped(start < 0 ? '' : args.slice(start).join(' '))}\n`;
}

function decoded(command: Command, facts: Facts): string {
  try {
    return has(command.args, '-d', '-D', '--decode') ? atob(inputOf(command, facts)) : UNKNOWN;
  } catch {
    return UNKNOWN;
  }
}

function fromGit(command: Command, facts: Facts): string {
  const { args, cwd } = command;
  if (has(args, '--show-toplevel')) return facts.checkoutOf(cwd)?.root ?? UNKNOWN;
  const asksForBranch = has(args, '--show-current') || (has(args, '--abbrev-ref', '--short') && has(args, 'HEAD'));
  return asksForBranch ? branchIn(command, cwd, facts) : UNKNOWN;
}

const passedOn = (command: Command, facts: Facts) => inputOf(command, facts) || UNKNOWN;
/** With -l, a search prints some of the files that it is given. */
function searched(command: Command, facts: Facts): string {
  const files = has(command.args, '-l', '--files-with-matches') ? operands(command.args, /^-[gt]$/).slice(1) : [];
  return files.length > 0 ? `${files.join('\n')}\n` : passedOn(command, facts);
}
const lastArgument = ({ args }: Command) => args.at(-1) ?? '';

const PRINTERS: ByProgram<(command: Command, facts: Facts) => string> = [
  ['echo', echoed],
  ['write-output', ({ args }) => `${args.join('\n')}\n`],
  ['printf', ({ args }) => formatted(args[0] === '--' ? args.slice(1) : args)],
  [LISTS_FILES, command => `${listedBy(command).join('\n')}\n`],
  ['cat|tee|sort|uniq|head|tail|tr|sed|envsubst|where-object|select-object|sort-object|out-string', passedOn],
  ['grep|egrep|fgrep|rg|git grep', searched],
  ['base64', decoded],
  ['mktemp', ({ args }) => (args.every(arg => /^-[dq]+$/.test(arg)) ? `/tmp/${UNKNOWN}` : UNKNOWN)],
  ['pwd|get-location', ({ cwd }) => cwd],
  ['which|command|type|get-command', lastArgument],
  ['realpath|readlink', (command, facts) => pathOf(lastArgument(command), command.cwd, facts)],
  ['dirname', (command, facts) => folderOf(pathOf(lastArgument(command), command.cwd, facts))],
  ['basename', ({ args }) => (args.length === 1 ? baseName(args.join('')) : UNKNOWN)],
  ['join-path', ({ args }) => operands(args).join('/')],
  ['git rev-parse|git branch|git symbolic-ref', fromGit],
  ['cd|true|:|', () => ''],
];

export const printedBy = (commands: readonly Command[], facts: Facts): string =>
  commands.map(command => entryFor(PRINTERS, command)?.(command, facts) ?? UNKNOWN).join('');

export const inputOf = ({ input }: Pick<Command, 'input'>, facts: Facts): string =>
  typeof input === 'string' ? input : printedBy(input, facts);
