import type { MatcherSpec } from '../../spec/event-spec';
import { TOOL_ALIASES } from '../../spec/tools';

/** Tests a regex on each subject. Gives undefined when it runs out of time. */
export type RegexTester = (regex: RegExp, subjects: readonly string[]) => boolean[] | undefined;

export type MatcherStyle = Pick<MatcherSpec, 'tools' | 'narrow' | 'models'>;

export type Matcher =
  | { kind: 'all' }
  | { kind: 'names'; names: string[] }
  | { kind: 'regex'; regex: RegExp }
  | { kind: 'broken'; error: string };

const NAME_LIST = /^[\w|, -]+$/;
const NARROW_NAME_LIST = /^[\w|]+$/;
const LONG_CONTEXT = /\[1m\](?=$|[|,])/gi;

/** How Claude Code reads a matcher. Names are given as written, old tool names included. */
export function parseMatcher(written: string | undefined, style: MatcherStyle): Matcher {
  const matcher = style.models ? written?.replace(LONG_CONTEXT, '') : written;
  if (!matcher || matcher === '*') return { kind: 'all' };
  if ((style.narrow ? NARROW_NAME_LIST : NAME_LIST).test(matcher)) {
    const names = matcher.split(/[|,]/).map(name => name.trim());
    return { kind: 'names', names: names.filter(Boolean) };
  }
  try {
    return { kind: 'regex', regex: new RegExp(matcher) };
  } catch (error) {
    return { kind: 'broken', error: (error as SyntaxError).message };
  }
}

/** The values that a matcher fires on, or undefined when its regex is too slow to tell. */
export function matchingValues(
  matcher: string | undefined,
  values: readonly string[],
  style: MatcherStyle,
  tryRegex: RegexTester,
): string[] | undefined {
  const parsed = parseMatcher(matcher, style);
  const spellings = (value: string) =>
    style.tools ? namesOfTool(value) : [style.models ? value.replace(LONG_CONTEXT, '') : value];
  switch (parsed.kind) {
    case 'all':
      return [...values];
    case 'broken':
      return [];
    case 'names':
      return values.filter(value => spellings(value).some(name => parsed.names.includes(name)));
    case 'regex': {
      const subjects = values.flatMap(spellings);
      const results = tryRegex(parsed.regex, subjects);
      if (!results) return undefined;
      const matched = new Set(subjects.filter((_, index) => results[index]));
      return values.filter(value => spellings(value).some(name => matched.has(name)));
    }
  }
}

/** A tool's name, followed by its old names. */
export function namesOfTool(tool: string): string[] {
  return [tool, ...Object.keys(TOOL_ALIASES).filter(old => TOOL_ALIASES[old] === tool)];
}
