import { relative } from 'node:path';
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { isInside } from '../core/paths';
import { ABSOLUTE_PATH_TOOLS } from '../core/spec/tools';
import { shorten } from '../core/wording';
import { projectAbove, projectAround } from '../node/files/find-project';
import { absolutePath, statsOf } from '../node/files/paths';
import { thisMachine } from '../node/machine';
import { asArgument, printError } from './output';

export interface Command {
  usage: string;
  summary: string;
  /** Its own options, a line each. */
  help: string[];
  /** Returns the exit code. */
  run(args: string[]): number | Promise<number>;
}

/** A mistake in how the program was called: exit code 2. */
export class Misuse extends Error {}

const EVERY_COMMAND = { project: { type: 'string', short: 'C' }, json: { type: 'boolean' } } as const;

export function parseCommand<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
  maxPositionals = 0,
) {
  const config = { args, options: { ...EVERY_COMMAND, ...options }, allowPositionals: true } as const;
  let parsed;
  try {
    parsed = parseArgs(config);
  } catch (error) {
    // Node's advice on file names that start with a dash misleads someone who has misspelled an option.
    throw new Misuse((error as Error).message.replace(/ To specify a positional argument.*/s, ''));
  }
  const extra = parsed.positionals[maxPositionals];
  if (extra !== undefined) throw new Misuse(`Unexpected argument "${extra}".`);
  const common = parsed.values as { project?: string; json?: boolean };
  const folder = absolutePath(common.project ?? '.');
  if (!statsOf(folder)?.isDirectory()) throw new Misuse(`${folder} is not a folder.`);
  return { ...parsed, project: projectAround(folder), json: common.json === true };
}

/** A file named on the command line. As with git -C, a relative path starts at the project; else at the shell's folder. */
export function namedFile(name: string, project: string): string {
  const candidates = [absolutePath(project, name), absolutePath(name)];
  const path = candidates.find(candidate => statsOf(candidate)?.isFile());
  if (path) return path;
  const isFolder = candidates.some(candidate => statsOf(candidate)?.isDirectory());
  throw new Misuse(isFolder ? `${name} is a folder. Name a file, or a project with -C.` : `There is no file ${name}.`);
}

/** A call's main input. A file goes by its path in the project, whose end a long line would lose. */
export const shownInput = (tool: string | null | undefined, input: string, project: string): string =>
  shorten(ABSOLUTE_PATH_TOOLS.includes(tool ?? '') ? shownPath(input, project) : input, 80);

export const shownPath = (path: string, base: string): string => (isInside(base, path) ? relative(base, path) : path);

/** Claude Code does not look upward for settings, so neither do we. It is only named, on standard error. */
export function nameProjectAbove(project: string): void {
  const above = projectAbove(project, thisMachine());
  if (!above) return;
  const way = asArgument(relative(process.cwd(), above) || '.');
  printError(`This folder has no hooks of its own. The nearest project above it is ${above}: add -C ${way}`);
}
