import { isToolEvent } from '../../../spec/events';
import { quote } from '../../../wording';
import type { Comparison } from '../../code/reading';
import { eachCode } from '../hook-code';
import type { Rule } from '../rule';

const STARTS_RELATIVE = /^(\.\/.|\.?[\w-]+(?![\w-]*:))/;
const URL_SCHEME = /^https?$/;
const ANCHORED_AT_A_NAME = /^\^(\\?\.)?[\w-]{2}/;
/** As in `^git\s` or `^https:`. Code that serves several tools may try one table of patterns on each tool's field. */
const COMMAND_OR_URL = /^\^[\w-]+(\\s| |\??:)/;

/** The alternatives of `^a|^b` or of `^(a|b)/`. None for an expression of any other shape. */
function alternativesOf(regex: string): string[] {
  const [, group, rest = ''] = /^\^\((?:\?:)?([^()]*)\)(?![?*{])(.*)$/.exec(regex) ?? [];
  if (group === undefined) return regex.split('|');
  return rest.includes('|') ? [] : group.split('|').map(name => `^${name}`);
}

function needsRelative({ how, pattern }: Comparison): boolean {
  if (how === 'regex') {
    const alternatives = alternativesOf(pattern);
    const isRelative = (regex: string) => ANCHORED_AT_A_NAME.test(regex) && !COMMAND_OR_URL.test(regex);
    return alternatives.length > 0 && alternatives.every(isRelative);
  }
  // A name such as "null" tests for an absent field.
  const looksLikePath = (how === 'prefix' && !URL_SCHEME.test(pattern)) || /[./]/.test(pattern);
  return how !== 'contains' && how !== 'suffix' && looksLikePath && STARTS_RELATIVE.test(pattern);
}

export const relativeFilePattern: Rule = {
  id: 'relative-file-pattern',
  severity: 'warning',
  description:
    '`file_path` compared with a pattern that only a relative path matches. Claude Code always sends an absolute one, so nothing matches. Code that also tries the absolute form is left alone.',
  check: eachCode(code => {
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
