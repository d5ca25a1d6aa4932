// What judging needs to know of the machine, and the paths that a word stands for there.
import { isWindowsPath, pathFrom, pathWithHome, withSlashes } from '../paths';

export interface Checkout {
  root: string;
  /** The git folder that all worktrees of a repository share. */
  repository: string;
  /** Empty when HEAD is detached. */
  branch: string;
}

/** Paths are canonical, as core/paths makes them. Nothing is asked unless a rule or a command needs it. */
export interface Facts {
  project: string;
  home: string;
  /** The git work tree that holds the path, which need not exist. */
  checkoutOf(path: string): Checkout | undefined;
  /** Whether the file or folder is in HEAD. Undefined when git cannot say. */
  isCommitted(path: string): boolean | undefined;
  /** What git's settings make of a subcommand that is not its own. */
  gitAlias(folder: string, name: string): string | undefined;
  textOf(path: string): string | undefined;
  /** Undefined for anything but a folder. */
  namesIn(folder: string): string[] | undefined;
  /** With links followed, as far as the path exists. */
  realPath(path: string): string;
}

/** A machine with no files, on which every folder is on one branch. For examples and previews. */
export const emptyMachine = (project: string, home: string, branch = ''): Facts => ({
  project,
  home,
  checkoutOf: () => ({ root: project, repository: project, branch }),
  isCommitted: () => false,
  gitAlias: () => undefined,
  textOf: () => undefined,
  namesIn: () => undefined,
  realPath: path => path,
});

/** Stands in a word for what is worked out only when the command runs. */
export const UNKNOWN = '\uFFFD';

const MOST_FOLDERS = 1000;
const MOST_PATHS = 10_000;
const NOT_SEARCHED = /^(node_modules|\.git)$/;

/** A backslash separates names on any platform, as it does in PowerShell. */
export function pathOf(word: string, cwd: string, { home }: Facts): string {
  const isShare = isWindowsPath(word) && !word.startsWith('\\\\?');
  let text = isShare ? word : word.replaceAll('\\', '/').replace(/^\/\/\?\//, '');
  if (isWindowsPath(home)) text = text.replace(/^\/(cygdrive|mnt)(?=\/\w(\/|$))/, '');
  text = text.replace(/^~\+(?=\/|$)/, '.').replace(/^~([a-z][\w-]*)(?=\/|$)/, '~/../$1');
  // Elsewhere than on Windows, //etc is /etc.
  const path = pathWithHome(cwd, home, isWindowsPath(home) ? text : text.replace(/^\/+/, '/'));
  // What lies above an unknown folder is unknown too.
  const isUnknown = (/^[~/]/.test(text) || isWindowsPath(text) ? text : cwd + text).includes(UNKNOWN);
  return isUnknown && !path.includes(UNKNOWN) ? pathFrom(cwd, `${UNKNOWN}/${baseName(path)}`) : path;
}

export const baseName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? '';

export const hasWildcard = (text: string): boolean => /[*?]|\[.+\]/.test(text);

/** The source of a regular expression for one name of a glob. */
export const wildcardSource = (name: string): string =>
  name.replace(/\*+|\[[!^]?[\w.-]+\]|[^\w/]/g, piece => {
    if (piece.startsWith('*')) return '[^/]*';
    if (piece === '?') return '[^/]';
    if (piece.length === 1) return `\\${piece}`;
    // A range that runs backwards would not compile.
    const members = piece
      .slice(1, -1)
      .replace(/(.)-(.)/g, (range, from: string, to: string) => (from > to ? '' : range));
    // A folder of Next.js, such as [id], has the brackets in its name.
    return `(?:[${members.replace(/^!/, '^')}]|\\[${piece.slice(1, -1).replace(/\W/g, '\\$&')}\\])`;
  });

/** The folder and all that is below it, nearest first, up to a limit. */
export function treeOf(folder: string, facts: Facts): string[] {
  const paths = [folder];
  let folders = 0;
  for (const path of paths) {
    const names = NOT_SEARCHED.test(baseName(path)) ? undefined : facts.namesIn(path);
    if (!names) continue;
    for (const name of names) paths.push(pathFrom(path, `./${name}`));
    if (++folders >= MOST_FOLDERS || paths.length > MOST_PATHS) break;
  }
  return paths;
}

/** The files that a path with wildcards stands for. */
export function filesFitting(path: string, facts: Facts): string[] {
  const names = withSlashes(path).split('/');
  const first = names.findIndex(hasWildcard);
  if (first < 0) return [];
  let found = [pathFrom(path, `${names.slice(0, first).join('/')}/`)];
  for (const name of names.slice(first)) {
    const fits = new RegExp(`^${name.startsWith('.') ? '' : '(?!\\.)'}${wildcardSource(name)}$`, 'i');
    const inside = (folder: string) => (facts.namesIn(folder) ?? []).filter(one => fits.test(one));
    found = found
      .slice(0, MOST_PATHS)
      .flatMap(folder =>
        name === '**' ? treeOf(folder, facts) : inside(folder).map(one => pathFrom(folder, `./${one}`)),
      );
  }
  return found;
}
