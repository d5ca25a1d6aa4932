// The one owner of how a path is spelled. VS Code says c:\p, Node says C:\p, and a hook may say C:/p or /c/p.
// Each path gets its canonical form where it enters: absolute, and on Windows C:\p, as Claude Code sends it.
// A Windows path is known by its root, so what is made from a canonical path needs no platform.
import { relative, resolve } from 'pathe';

const DRIVE = /^[a-z]:/i;
/** A drive, or a server and its share. */
const WINDOWS_ROOT = /^(?:[a-z]:(?=[\\/]|$)|\\\\[^\\/]+[\\/][^\\/]+)/i;
/** Node hands some paths back in the form that lifts the limit on their length. */
const [LONG_PREFIX, LONG_SHARE] = [/^\\\\\?\\/, /^\\\\\?\\UNC\\/i];
const POSIX_DRIVE = /^\/([a-z])(?:\/|$)/i;

const windowsRootOf = (path: string) => WINDOWS_ROOT.exec(path)?.[0];

export const isWindowsPath = (path: string): boolean => WINDOWS_ROOT.test(path);

/** Whether it starts at the top, on any platform. */
export const isRooted = (text: string): boolean => /^[\\/]/.test(text) || DRIVE.test(text);

/** As bash, a glob or a URL wants it. Elsewhere than on Windows, a backslash is part of a name. */
export const withSlashes = (path: string): string => (isWindowsPath(path) ? path.replaceAll('\\', '/') : path);

/** VS Code matches a glob against its own spelling, which has a small drive letter. */
export const asEditorGlob = (path: string): string => withSlashes(path).replace(DRIVE, drive => drive.toLowerCase());

/** Git Bash and Claude Code's rules write `C:\Users` as `/c/Users`. */
export const withPosixDrive = (path: string): string =>
  withSlashes(path).replace(DRIVE, drive => `/${drive.charAt(0).toLowerCase()}`);

/** The names in an absolute path, after its root. */
function parse(path: string): { root: string; names: string[] } {
  const root = windowsRootOf(path) ?? '';
  const names: string[] = [];
  for (const name of path.slice(root.length).split(root ? /[\\/]/ : '/')) {
    if (name === '..') names.pop();
    else if (name && name !== '.') names.push(name);
  }
  return { root: root.replace(DRIVE, drive => drive.toUpperCase()).replace('/', '\\'), names };
}

/** The canonical form of an absolute path that the editor, the system or a person gave. */
export function canonicalPath(path: string, platform: string): string {
  if (platform !== 'win32' || !isWindowsPath(path)) return path;
  const { root, names } = parse(path.replace(LONG_SHARE, '\\\\').replace(LONG_PREFIX, ''));
  return `${root}\\${names.join('\\')}`;
}

/** The canonical path that a text names, to someone who stands in the folder. */
export function pathFrom(folder: string, text: string): string {
  const named = isWindowsPath(folder) ? text.replace(POSIX_DRIVE, '$1:/') : text;
  const whole = isRooted(named) ? named : `${folder}/${named}`;
  return isWindowsPath(whole) ? canonicalPath(whole, 'win32') : resolve(folder, named);
}

/** The same, with `~` for the home folder. */
export const pathWithHome = (folder: string, home: string, text: string): string =>
  /^~([\\/]|$)/.test(text) ? pathFrom(home, `.${text.slice(1)}`) : pathFrom(folder, text);

export const folderOf = (path: string): string => pathFrom(path, '..');

let isCaseIgnored = false;

/** A path on macOS looks like one on Linux, so the program says once which it runs on. */
export function ignoreLetterCase(ignored: boolean): void {
  isCaseIgnored = ignored;
}

/** The text as the platform of that path compares names: Windows and macOS ignore their case. */
export const foldedFor = (path: string, text: string): string =>
  isCaseIgnored || isWindowsPath(path) ? text.toLowerCase() : text;

/** The path below the folder, with slashes, or undefined when it lies elsewhere. Empty for the folder itself. */
export function below(folder: string, path: string): string | undefined {
  if (!isRooted(folder) || !isRooted(path)) return undefined;
  const [outer, inner] = [parse(folder), parse(path)];
  const same = (one: string, other = '') => foldedFor(folder, one) === foldedFor(folder, other);
  const holds = same(outer.root, inner.root) && outer.names.every((name, index) => same(name, inner.names[index]));
  return holds ? inner.names.slice(outer.names.length).join('/') : undefined;
}

export const isInside = (folder: string, path: string): boolean => below(folder, path) !== undefined;

/** For a path that is not known to be canonical, or whose case someone else chose. */
export const samePath = (one: string, other: string): boolean => below(one, other) === '';

/** The way from the folder to the path, with slashes, and with `..` where it has to leave. */
export const stepsTo = (folder: string, path: string): string => below(folder, path) ?? relative(folder, path);

export interface NamedFolder {
  path: string;
  name: string;
}

/** A folder's name or, if another has that name too, as much of its path as tells them apart: `client/app`. */
export function distinctName({ path, name }: NamedFolder, all: readonly NamedFolder[]): string {
  const namesakes = all.filter(other => other.name === name && other.path !== path);
  if (namesakes.length === 0) return name;
  const tail = (of: string, length: number) => parse(of).names.slice(-length).join('/');
  const tails = parse(path).names.map((_, index) => tail(path, index + 1));
  const place = tails.find((own, index) => namesakes.every(other => tail(other.path, index + 1) !== own)) ?? path;
  return name === tails[0] ? place : `${name} (${place})`;
}

/** Node names an ES module by its URL. */
export function pathOfFileUrl(url: string): string {
  const path = url.replace(/^file:\/\/(\/(?=[a-z]:))?/i, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Matches the folder in a text, however Windows lets it be spelled. */
export function spellingsOf(folder: string): { source: string; flags: string } {
  const literal = (text: string) => text.replace(/[^\w/]/g, '\\$&');
  if (!isWindowsPath(folder)) return { source: literal(folder), flags: isCaseIgnored ? 'i' : '' };
  const forms = [folder, withSlashes(folder), withPosixDrive(folder)];
  return { source: `(?:${forms.map(literal).join('|')})`, flags: 'i' };
}

/** Finds a person's home folder or a further drive in a text. Not the accounts that every container has. */
export const ONE_MACHINES_FOLDER =
  /(?<![\w.}/-])(?:\/(?:Users|home)\/|[A-Z]:[\\/]+Users[\\/]+)(?!(?:Shared|Public|linuxbrew|vscode|node|runner)\b)[\w.-]+|(?<![\w$])[D-Z]:[\\/]+[\w.-]+/;
