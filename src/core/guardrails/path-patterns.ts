// Whether a path fits the patterns of `changes` or `reads`.
import { memoize } from '../memo';
import { below, isInside, isWindowsPath, pathFrom, stepsTo, withPosixDrive } from '../paths';
import { baseName, filesFitting, hasWildcard, treeOf, wildcardSource, type Facts } from './facts';

interface Pattern {
  isException: boolean;
  /** Where it starts. With one slash before it, that is the project or the top, whichever fits. */
  from: 'anywhere' | 'project' | 'home' | 'top' | 'either';
  names: string[];
  /** A piece of it without wildcards, in lower case. Most patterns are ruled out by this, and never compiled. */
  piece: string;
}

/** `*.{a,b}` is `*.a` and `*.b`. */
export function withoutBraces(text: string): string[] {
  if (!text.includes('{')) return [text];
  const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/.exec(text) ?? [];
  return choices?.split(',').flatMap(choice => withoutBraces(`${before}${choice}${after}`)) ?? [text];
}

function startOf(text: string): Pattern['from'] {
  if (text.startsWith('~/')) return 'home';
  if (text.startsWith('//')) return 'top';
  if (text.startsWith('/')) return 'either';
  return text.startsWith('**/') || !text.slice(0, -1).includes('/') ? 'anywhere' : 'project';
}

function compile(written: string): Pattern {
  const isException = written.startsWith('!');
  const bare = isException ? written.slice(1) : written;
  const text = (isWindowsPath(bare) ? `/${withPosixDrive(bare)}` : bare).replaceAll('\\', '/');
  const from = startOf(text);
  const names = text
    .replace(/^(~|\.|\*\*)\/|\/\*\*$/g, '')
    .split('/')
    .filter(Boolean);
  const piece = /^[*?]*([\w.-]*)/.exec(names.at(-1) ?? '')?.[1] ?? '';
  return { isException, from, names, piece: piece.toLowerCase() };
}

function regexOf({ from, names }: Pattern, flags: string): RegExp {
  const steps = names.map(name => (name === '**' ? '(?:/[^/]+)*' : `/${wildcardSource(name)}`));
  // What is below a folder that fits, fits too.
  return new RegExp(`${from === 'anywhere' ? '' : '^'}${steps.join('')}(?:/|$)`, flags);
}

/** The project, under its real name too, and its twin in the worktree that holds the path. */
function projectsFor(path: string, facts: Facts): string[] {
  const projects = [facts.project, facts.realPath(facts.project)];
  const [own, other] = [facts.checkoutOf(facts.project), facts.checkoutOf(path)];
  if (!own || own.repository !== other?.repository) return projects;
  return [pathFrom(other.root, `./${below(own.root, facts.project) ?? ''}`), ...projects];
}

/** On macOS, /etc, /tmp and /var are links into /private. */
export const withoutPrivate = (path: string): string => path.replace(/^\/private(?=\/(etc|tmp|var)(\/|$))/i, '');

export interface PathPatterns {
  /** The path, or a file that it stands for, for each of them that fits. Letter case does not count. */
  fitting(path: string, reach?: Reach): string[];
  /** Whether it surely fits: letter for letter, wherever its links lead, and outside the project only by name. */
  surelyFits(path: string): boolean;
}

/** What happens to the contents of a folder. A search of the whole project is not taken for a read of each file. */
export type Reach = 'removed' | 'searched';

export function pathPatterns(written: readonly string[], facts: Facts): PathPatterns {
  const patterns = written.flatMap(withoutBraces).map(compile);

  const projectsOf = memoize((path: string) => [...new Set(projectsFor(path, facts))]);

  function startsOf(from: Pattern['from'], path: string): string[] {
    if (from === 'home') return [facts.home, facts.realPath(facts.home)];
    return from === 'top' ? [] : projectsOf(path);
  }

  /** The path as a pattern that starts there sees it. */
  function seenFrom(from: Pattern['from'], path: string, isStrict: boolean): string[] {
    const fold = (text: string) => (isStrict ? text : withoutPrivate(text).toLowerCase());
    const texts = startsOf(from, path).flatMap(start => below(fold(start), fold(path)) ?? []);
    if (from === 'anywhere' && texts.length === 0 && !isStrict) texts.push(stepsTo(facts.project, path));
    if (from === 'top' || (from === 'either' && !isStrict))
      texts.push(...[path, withoutPrivate(path)].map(whole => withPosixDrive(whole).slice(1)));
    return texts.map(text => `/${text}`);
  }

  function covers(path: string, isStrict = false): boolean {
    const seen = memoize((from: Pattern['from']) => seenFrom(from, path, isStrict));
    const folded = path.toLowerCase();
    const fits = (pattern: Pattern) =>
      folded.includes(pattern.piece) &&
      seen(pattern.from).some(text => regexOf(pattern, isStrict && !pattern.isException ? '' : 'i').test(text));
    return patterns.findLast(fits)?.isException === false;
  }

  /** What lies in a folder that the pattern names on its way, as `db` and `.aws` are on the way to their files. */
  function contentsNamedBy(pattern: Pattern, folder: string, reach: Reach): string[] {
    const { names, from, isException } = pattern;
    if (isException) return [];
    if (from === 'anywhere') {
      const isOnTheWay = names.length > 1 && baseName(folder) === names[0];
      return isOnTheWay ? [pathFrom(folder, `./${names.slice(1).join('/')}`), ...treeOf(folder, facts)] : [];
    }
    const end = names.findIndex(hasWildcard);
    const fixed = names.slice(0, end < 0 ? undefined : end).join('/');
    return [...new Set(startsOf(from, folder))].flatMap(start => {
      const named = pathFrom(start, `./${fixed}`);
      if (reach === 'searched' && isInside(folder, start)) return [];
      if (isInside(named, folder)) return treeOf(folder, facts);
      return isInside(folder, named) ? treeOf(named, facts) : [];
    });
  }

  function fitting(path: string, reach?: Reach): string[] {
    // `.env*` is meant for .env, whether or not that is there.
    const named = new Set([path, path.replace(/(?<=[^\\/*])\*$/, ''), ...filesFitting(path, facts)]);
    const paths = [...new Set([...named].flatMap(one => [one, facts.realPath(one)]))];
    const inside = (folder: string) => (reach ? patterns.flatMap(one => contentsNamedBy(one, folder, reach)) : []);
    return paths.flatMap(one => (covers(one) ? one : inside(one).filter(file => covers(file))));
  }

  return { fitting, surelyFits: path => covers(path, true) && covers(facts.realPath(path), true) };
}
