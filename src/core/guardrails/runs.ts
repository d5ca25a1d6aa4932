// Whether a command is what an entry of `runs` names, in any order and spelling.
import { UNKNOWN } from './facts';
import { asCmdlet } from './shell/cmdlets';
import { isOneOf, isOption, programName, type Command } from './shell/command';
import { sortArguments, takesValue, type Arguments, type Option } from './spellings';

/** These take any start of a long option. */
const ABBREVIATES = /^(git .*|rm|cp|mv|chmod|chown|sed)$/;
const NO_SUBCOMMANDS = 'rm|cp|mv|cat|chmod|chown|touch|kill|pkill|killall|ssh|curl|wget|psql|mysql|make|dropdb';

/** The words of an entry, in which quotes keep spaces. */
export const wordsOf = (entry: string): string[] =>
  (entry.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map(word => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));

/** `*` stands for any text. */
export const fitsWord = (pattern: string, word: string): boolean =>
  pattern.includes('*')
    ? new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`, 's').test(word)
    : pattern === word;

/** `docker-compose` is `docker compose`. */
function usualForm(program: string, args: string[]): [string, string[]] {
  if (program === 'docker-compose') return ['docker', ['compose', ...args]];
  return [program === 'yarnpkg' ? 'yarn' : program, args];
}

/** A refspec says in its own way what --force and --delete say. */
function argumentsOf({ program, args }: Command): string[] {
  const [, subcommand] = program.split(' ');
  if (subcommand !== 'push') return subcommand ? [subcommand, ...args] : args;
  const implied = args.flatMap(arg => (arg.startsWith('+') ? '--force' : /^:./.test(arg) ? '--delete' : []));
  return [subcommand, ...implied, ...args.map(arg => arg.replace(/^\+?(?:[^:@]*:(?!\/))?(?:refs\/heads\/)?/, ''))];
}

const bare = (word: string) => word.replace(/^\.\/(?=.)|(?<=.)\/$/g, '');
const isSame = (pattern: string, word: string) => fitsWord(bare(pattern), bare(word));
const mayBeSame = (pattern: string, word: string) =>
  isSame(pattern, word) || (word.includes(UNKNOWN) && isSame(word.replaceAll(UNKNOWN, '*'), pattern));

function fitsArguments(program: string, wanted: Arguments, given: Arguments, fits: typeof isSame): boolean {
  const hasOperand = (pattern: string) => given.operands.some(({ word }) => fits(pattern, word));

  function fitsOption({ name, value, isJoined }: Option, option: Option): boolean {
    const mayBeShortened = ABBREVIATES.test(program) && /^--../.test(option.name) && option.name !== '--force';
    if (!fitsWord(name, option.name) && !(mayBeShortened && name.startsWith(option.name))) return false;
    // In a bundle such as -rf, what follows a letter is no value.
    const isValue = isJoined || takesValue(name) || wanted.operands.some(({ word }) => word === value);
    if (value === undefined || !isValue) return true;
    return option.value === undefined ? hasOperand(value) : fits(value, option.value);
  }

  const [first, ...others] = wanted.operands.filter(({ mayBeValue }) => !mayBeValue).map(({ word }) => word);
  const hasOptions = wanted.options.every(one => given.options.some(option => fitsOption(one, option)));
  if (!hasOptions || !others.every(hasOperand)) return false;
  if (first === undefined) return true;
  if (isOneOf(NO_SUBCOMMANDS, program) || !/^[a-z][^./]*$/i.test(first)) return hasOperand(first);
  // A subcommand comes first, after whatever may be the values of options.
  const surelyFirst = given.operands.findIndex(({ mayBeValue }) => !mayBeValue);
  return given.operands.slice(0, surelyFirst < 0 ? undefined : surelyFirst + 1).some(({ word }) => fits(first, word));
}

/** As `git push --help`. Further on, or for another program, the option may be a value or go to a script. */
const showsHelp = (program: string, args: string[]) =>
  isOneOf('git|gh|docker|kubectl|helm|terraform|tofu', program) && args.length === 2 && /^--?help$/.test(args[1] ?? '');

/** "maybe" when it depends on a word that is not known before the call runs. */
export function runs(command: Command, entry: string): boolean | 'maybe' {
  const written = wordsOf(entry);
  const [name = '', ...rest] = command.isPowerShell ? asCmdlet(written) : written;
  const [wantedProgram, named] = usualForm(programName(name), rest);
  const isUnknown = command.program === UNKNOWN && named.length > 0;
  const namesGitsOwnOption = wantedProgram === 'git' && isOption(named[0] ?? '');
  const [program, args] = usualForm(
    isUnknown ? wantedProgram : command.program.replace(/^git .*/s, 'git'),
    namesGitsOwnOption ? command.words.slice(1) : argumentsOf(command),
  );
  if (!fitsWord(wantedProgram, program)) return false;
  if (named.length === 1 && !isOption(named[0] ?? '') && showsHelp(program, args)) return false;

  const [wanted, given] = [sortArguments(program, named), sortArguments(program, args)];
  // `pnpm run test` is `pnpm test`, unless the entry is about every `pnpm run`.
  if (isOneOf('npm|pnpm|yarn|bun', program) && named.join(' ') !== 'run')
    for (const { operands } of [wanted, given]) if (operands[0]?.word === 'run') operands.shift();
  if (!isUnknown && fitsArguments(command.program, wanted, given, isSame)) return true;
  return fitsArguments(command.program, wanted, given, isUnknown ? isSame : mayBeSame) && 'maybe';
}
