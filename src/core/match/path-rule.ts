import { normalize, relative, resolve } from 'pathe';
import { ANY_RUN, sequenceMatches, wildcardMatches, type PatternStep } from './wildcard';

/** The folders that a path in a rule can start from. */
export interface PathAnchors {
  project: string;
  cwd: string;
  home: string;
}

/** Whether the pattern of a rule such as `Edit(src/**)` covers a file. */
export function pathMatches(pattern: string, file: string, anchors: PathAnchors): boolean {
  const path = file.startsWith('~/') ? resolve(anchors.home, file.slice(2)) : resolve(anchors.cwd, file);
  // These two forms are also tried on the full path as plain text, so they reach outside the project.
  if (pattern.trim().startsWith('*') && wildcardMatches(pattern, path)) return true;
  if (normalize(pattern) === path) return true;

  const { base, glob } = anchorOf(pattern, anchors);
  const segments = relative(withoutDrive(base), withoutDrive(path)).split('/').filter(Boolean);
  return segments[0] !== '..' && globMatches(glob, segments);
}

/** The folder that a pattern starts from, and the rest of it in gitignore syntax. */
export function anchorOf(pattern: string, { project, cwd, home }: PathAnchors): { base: string; glob: string } {
  if (pattern.startsWith('//')) return { base: '/', glob: pattern.slice(1) };
  if (pattern.startsWith('~/')) return { base: home, glob: pattern.slice(1) };
  if (pattern.startsWith('/')) return { base: project, glob: pattern };
  return { base: cwd, glob: pattern.startsWith('./') ? pattern.slice(2) : pattern };
}

/** Rules write `C:\Users` as `/c/Users`. */
function withoutDrive(path: string): string {
  return normalize(path).replace(/^([a-z]):/i, (_: string, drive: string) => `/${drive.toLowerCase()}`);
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
