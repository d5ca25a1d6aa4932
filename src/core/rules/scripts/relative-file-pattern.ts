import type { Comparison } from '../../code/reading';
import { isToolEvent } from '../../spec/events';
import { quote } from '../../wording';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

const STARTS_RELATIVE = /^(\.\/|\.?[\w-]+(?![\w-]*:))/;

function needsRelative({ how, pattern }: Comparison): boolean {
  if (how === 'regex') return !pattern.includes('|') && /^\^(\\?\.)?[\w-]{2}/.test(pattern);
  // A name such as "null" tests for an absent field.
  const looksLikePath = how === 'prefix' || /[./]/.test(pattern);
  return how !== 'contains' && how !== 'suffix' && looksLikePath && STARTS_RELATIVE.test(pattern);
}

export const relativeFilePattern: Rule = {
  id: 'relative-file-pattern',
  severity: 'warning',
  description:
    '`file_path` compared with a pattern that only a relative path matches. Claude Code always sends an absolute one, so nothing matches. Code that also tries the absolute form is left alone.',
  check: context =>
    codeOf(context).flatMap((code): Hit | [] => {
      const tests = code.reading.comparisons.filter(({ field }) => field.join('.') === 'tool_input.file_path');
      const alsoTriesAbsolute = ({ pattern }: Comparison) => {
        const name = /[\w-]+/.exec(pattern)?.[0] ?? '';
        return tests.some(other => !needsRelative(other) && other.pattern.includes(name));
      };
      const test = isToolEvent(code.event) && tests.find(test => needsRelative(test) && !alsoTriesAbsolute(test));
      if (!test) return [];
      const message = `file_path is absolute, so it never matches ${quote(test.pattern)}. Let the pattern match after any folder, or take the project's path off first.`;
      return code.hit(test.at, message);
    }),
};
