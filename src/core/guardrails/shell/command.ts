// A command that a call would start, what is known while a call is read, and how to look at arguments.
import { baseName, type Facts } from '../facts';

export interface Command {
  /** As the shell hands them over, the program's name first. Wildcards and `~` are still in them. */
  words: string[];
  /** In lower case, without its folder, `.exe` or Python's version. Git's subcommand is a part of it, as in "git push". */
  program: string;
  /** What follows `program`. */
  args: string[];
  cwd: string;
  branches: State['branches'];
  isPowerShell: boolean;
  /** The text of a here-document, or else the commands before the pipe. */
  input: string | Command[];
  /** The commands whose output became its arguments, as with xargs. */
  listers: Command[];
  /** The command that started it. */
  parent?: Command;
  /** Its redirections, as whole paths. */
  reads: string[];
  writes: { path: string; appends: boolean; from: Command[] }[];
}

/** One way that things may stand at a point of the call. After an `if` there may be several. */
export interface State {
  cwd: string;
  /** For `cd -` and `popd`. */
  previous: string;
  pushed: string[];
  /** An array has several values, and so has `@`. */
  variables: ReadonlyMap<string, string[]>;
  functions: ReadonlyMap<string, (state: State, streams: Streams) => State[]>;
  /** By a work tree's root, the branches that the call has switched it to, the latest first. */
  branches: ReadonlyMap<string, string[]>;
}

export const MOST_STATES = 16;

export interface Streams {
  input: Command['input'];
  /** Gathers the commands that print to it. */
  output: Command[];
  listers?: Command[];
  parent?: Command;
}

export type Dialect = 'bash' | 'powershell';

export interface Reading {
  facts: Facts;
  commands: Command[];
  /** Whether the call holds nothing but commands with fixed words. */
  isPlain: boolean;
  /** Whether all of its own text could be read. */
  isUnderstood: boolean;
  /** Reads the code that a command runs. */
  follow(dialect: Dialect, code: string, state: State, streams: Streams): State[];
  /** Does a step, unless the call has taken too many or they nest too deeply. */
  step(state: State, work: () => State[]): State[];
}

export const programName = (word: string): string =>
  baseName(word)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, '')
    .replace(/^(python|pip)[\d.]+$|^(mkfs|newfs)[._].*/, '$1$2');

export const withVariable = (state: State, name: string, values: string[]): State => ({
  ...state,
  variables: new Map(state.variables).set(name, values),
});

/** What is left of a child process: only what it did to the disk. */
export const afterChild = (parent: State, ends: State[]): State[] =>
  ends.length === 0
    ? [parent]
    : ends.map(({ branches }) => (branches === parent.branches ? parent : { ...parent, branches }));

export const isOption = (arg: string): boolean => arg.length > 1 && arg.startsWith('-');

/** The places of the arguments that are neither options nor the values of the options in `valued`. */
export function operandPlaces(args: readonly string[], valued?: RegExp): number[] {
  const places: number[] = [];
  let hasEnded = false;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (hasEnded || !isOption(arg)) places.push(at);
    else if (arg === '--') hasEnded = true;
    else if (valued?.test(arg)) at++;
  }
  return places;
}

export const operands = (args: readonly string[], valued?: RegExp): string[] =>
  operandPlaces(args, valued).map(at => args[at] ?? '');

/** The values of an option, written as `--name value`, `--name=value` or `-nvalue`. */
export const valuesOf = (args: readonly string[], option: RegExp): string[] =>
  args.flatMap((arg, at) => {
    if (option.test(arg)) return args.slice(at + 1, at + 2);
    const [, name = '', value = ''] = /^([^=]+)=(.*)$/s.exec(arg) ?? [];
    if (option.test(name)) return [value];
    return /^-[a-z]./i.test(arg) && option.test(arg.slice(0, 2)) ? [arg.slice(2)] : [];
  });

/** Whether one of these is among the arguments. -f is also found in -uf, and --force in --forc. */
export function has(args: readonly string[], ...wanted: (string | RegExp)[]): boolean {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const fits = (arg: string, at: number, one: string | RegExp) => {
    if (typeof one !== 'string') return one.test(arg);
    if (isOption(one) && at > end) return false;
    if (/^-\w$/.test(one)) return /^-\w+$/.test(arg) && arg.includes(one.charAt(1));
    return /^--./.test(arg) ? one.startsWith(arg) : arg.toLowerCase() === one.toLowerCase();
  };
  return args.some((arg, at) => wanted.some(one => fits(arg, at, one)));
}

/** Names with `|` between them. As regular expressions, the tables would take a tenth of the hook's time to compile. */
export const isOneOf = (names: string, program: string): boolean => `|${names}|`.includes(`|${program}|`);

/** A table by the names of programs. */
export type ByProgram<T> = readonly (readonly [names: string, entry: T])[];

export const entryFor = <T>(table: ByProgram<T>, { program }: Pick<Command, 'program'>): T | undefined =>
  table.find(([names]) => isOneOf(names, program))?.[1];
