import { isToolEvent } from '../../../spec/events';
import { quote } from '../../../wording';
import type { Comparison } from '../../code/reading';
import { reachesWindows } from '../commands/script-uses';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

const PATH_FIELD = /^tool_input\.(file|notebook)_path$/;
/** These name nothing on Windows, so nothing is missed there. */
const POSIX_ONLY = /^\W{0,3}\/(etc|usr|s?bin|var|tmp|dev|proc|sys|boot|root|private|System|Library)\b|\.\\?\.\\?\//;

/** A literal backslash is written twice in a regex. */
const allowsBackslash = ({ how, pattern, slashed }: Comparison) =>
  slashed || pattern.includes(how === 'regex' ? '\\\\' : '\\');

function needsSlash({ how, pattern, at }: Comparison): boolean {
  if (POSIX_ONLY.test(pattern)) return false;
  // Python's fnmatch takes either separator on Windows.
  if (how === 'glob') return !at.file.text.includes('fnmatch') && /^\*.*\//.test(pattern);
  if (how !== 'regex') return (how === 'contains' || how === 'suffix') && /\w/.test(pattern) && pattern.includes('/');
  const required = pattern.replace(/\[\^[^\]]*\]|\/[?*]|\([^()|]*\)[?*]/g, '');
  return !required.startsWith('^') && required.includes('/');
}

export const slashOnlyPath: Rule = {
  id: 'slash-only-path',
  severity: 'warning',
  description:
    '`file_path`, as it comes, tested against a pattern that needs a `/`. On Windows the path has backslashes, even under Git Bash, so the test never matches and a guard lets the call through. Code that replaces the backslashes first, or tests for them too, is left alone.',
  check: context =>
    (reachesWindows(context) ? codeOf(context) : []).flatMap((code): Hit | [] => {
      const tests = code.reading.comparisons.filter(({ field }) => PATH_FIELD.test(field.join('.')));
      const test = isToolEvent(code.event) && !tests.some(allowsBackslash) && tests.find(needsSlash);
      if (!test) return [];
      return code.hit(
        test.at,
        `On Windows, ${test.field.at(-1)} has backslashes, so the / in ${quote(test.pattern)} matches nothing there. Replace each \\ in the path with / before the test.`,
      );
    }),
};
