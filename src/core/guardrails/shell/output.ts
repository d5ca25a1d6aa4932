// What a command prints, as far as the call's text shows it.
import { folderOf } from '../../paths';
import { baseName, hasWildcard, pathOf, UNKNOWN, type Facts } from '../facts';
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
  // Git looks for *.sql in every folder.
  if (program === 'git ls-files' && places.length > 0)
    return places.map(place => (hasWildcard(place) && !place.includes('/') ? `**/${place}` : place));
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

/** The names that a plain pattern of grep finds, as wildcards. One that starts with a dot is named apart, since `*` skips it. */
function namesFoundBy(pattern: string): string[] {
  const [, start, text, end] = /^(\^?)((?:\\?\.)?\w(?:\\?\.|[\w-])*)(\$?)$/.exec(pattern) ?? [];
  if (text === undefined) return [];
  const name = text.replaceAll('\\', '') + (end ? '' : '*');
  if (start) return [name];
  return name.startsWith('.') ? [name, `*${name}`] : [`*${name}`];
}

/** What grep leaves of a listing that picks no names itself, as in `git ls-files | grep '\.sql$'`. */
function pickedFromListing({ args, input }: Command): string[] {
  const [lister] = typeof input === 'string' ? [] : input;
  const [pattern = '', ...others] = args.filter(arg => !/^-[EFi]+$/.test(arg));
  if (!lister || others.length > 0) return [];
  const isDeep = lister.program === 'git ls-files' || (lister.program === 'find' && soughtBy(lister.args).length === 0);
  const folders = listedBy(lister);
  const isOfThisFolder = lister.program === 'ls' && folders.join() === '.';
  if (!(isDeep || isOfThisFolder) || folders.some(hasWildcard)) return [];
  const between = isDeep && !pattern.startsWith('^') ? '/**/' : '/';
  return folders.flatMap(folder => namesFoundBy(pattern).map(name => folder + between + name));
}

/** With -l, a search prints some of the files that it is given. */
function searched(command: Command, facts: Facts): string {
  const { args, input } = command;
  const asLines = (files: string[]) => files.map(file => `${file}\n`).join('');
  const files = has(args, '-l', '--files-with-matches') ? operands(args, /^-[gt]$/).slice(1) : [];
  if (files.length > 0) return asLines(files);
  // With -v, it may drop the very files that the search before it has picked.
  const [before] = typeof input === 'string' ? [] : input;
  if (before?.program === command.program && has(args, '-v') && pickedFromListing(before).length > 0)
    return passedOn(before, facts);
  const [picked, all] = [asLines(pickedFromListing(command)), passedOn(command, facts)];
  // A folder that the listing names is part of each line, so the pattern may find all that is in it.
  return picked && all === '.\n' ? picked : picked + all;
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
