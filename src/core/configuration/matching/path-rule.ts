import { below, pathWithHome, samePath, withPosixDrive, withSlashes } from '../../paths';
import { ANY_RUN, sequenceMatches, wildcardMatches, type PatternStep } from './wildcard';

/** The folders that a path in a rule can start from. */
export interface PathAnchors {
  project: string;
  cwd: string;
  home: string;
  /** Follows a path's links, where the disk is at hand. */
  realPath?: (path: string) => string;
}

/** Whether the pattern of a rule such as `Edit(src/**)` covers a file. */
export function pathMatches(pattern: string, file: string, anchors: PathAnchors): boolean {
  const path = pathWithHome(anchors.cwd, anchors.home, file);
  const spellings = new Set([path, anchors.realPath?.(path) ?? path]);
  return [...spellings].some(spelling => spellingMatches(pattern, spelling, anchors));
}

function spellingMatches(pattern: string, path: string, anchors: PathAnchors): boolean {
  // These two forms are also tried on the full path as plain text, so they reach outside the project.
  if (pattern.trim().startsWith('*') && wildcardMatches(pattern, withSlashes(path))) return true;
  if (!pattern.endsWith('/') && !pattern.startsWith('//') && samePath(pattern, path)) return true;
  return globCovers(pattern, path, anchors);
}

/** By gitignore syntax alone, as a permission rule matches. */
export function globCovers(pattern: string, path: string, anchors: PathAnchors): boolean {
  const { base, glob } = anchorOf(pattern, anchors);
  const steps = below(base, base === '/' ? withPosixDrive(path) : path);
  return steps !== undefined && globMatches(glob, steps.split('/').filter(Boolean));
}

/** The folder that a pattern starts from, and the rest of it in gitignore syntax. */
export function anchorOf(pattern: string, { project, cwd, home }: PathAnchors): { base: string; glob: string } {
  if (pattern.startsWith('//')) return { base: '/', glob: pattern.slice(1) };
  if (pattern.startsWith('~/')) return { base: home, glob: pattern.slice(1) };
  if (pattern.startsWith('/')) return { base: project, glob: pattern };
  return { base: cwd, glob: pattern.startsWith('./') ? pattern.slice(2) : pattern };
}

/** Splits one segment of a glob into escapes, `[…]` classes and single characters. */
export function globTokens(segment: string): string[] {
  return segment.match(/\\[^]|\[[^[\]]+\]|[^]/gu) ?? [];
}

/** Gitignore matching, in any letter case. The `ignore` package would hang on a pattern with many `**`. */
function globMatches(glob: string, segments: readonly string[]): boolean {
  const line = glob.trimEnd();
  const names = line.split('/').filter(Boolean);
  if (!names.length || line.startsWith('#') || line.startsWith('!')) return false;
  const atAnyDepth = names.length === 1 && !line.startsWith('/');
  const steps = [...(atAnyDepth ? ['**'] : []), ...names, '**'].map(name => (name === '**' ? ANY_RUN : nameTest(name)));
  const subject = line.endsWith('/') ? segments.slice(0, -1) : segments;
  return subject.length > 0 && sequenceMatches(steps, subject);
}

function nameTest(segment: string): (name: string) => boolean {
  const steps = globTokens(segment.toLowerCase()).map(characterStep);
  return name => sequenceMatches(steps, Array.from(name.toLowerCase()));
}

/** What one token of a glob accepts. */
export function characterStep(token: string): PatternStep<string> {
  if (token === '*') return ANY_RUN;
  if (token === '?') return () => true;
  if (token === '[') return () => false;
  if (!token.startsWith('[')) return character => character === token.replace(/^\\/, '');
  // Unlike git, Claude Code reads the `!` in `[!a]` as one more character of the class.
  const ranges = [...token.slice(1, -1).matchAll(/([^])(?:-([^]))?/gu)];
  return character => ranges.some(([, from = '', to = from]) => from <= character && character <= to);
}
