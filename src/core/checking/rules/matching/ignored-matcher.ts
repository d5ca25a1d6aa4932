import { child, pathTo } from '../../../configuration/tree';
import type { Hit, Rule } from '../rule';
import { eventOf } from './matchers';

export const ignoredMatcher: Rule = {
  id: 'ignored-matcher',
  severity: 'warning',
  description:
    'A matcher on an event that takes none, such as `Stop` or `UserPromptSubmit`. The hook fires every time. A matcher that matches everything is left alone. The fix removes it.',
  fixes: 'unsafe',
  check: ({ file }) =>
    file.blocks.flatMap(({ entry, groups }) => {
      const event = eventOf(file, entry.key);
      if (!event || event.matcher) return [];
      return groups.flatMap(({ node, matcher = '' }): Hit | [] => {
        const written = child(node, 'matcher');
        if (!written || /^(\*|\^?\.[*+]\$?|)$/.test(matcher)) return [];
        return {
          span: written,
          message: `${event.name} ignores matchers, so this hook fires every time. Filter in the script instead.`,
          fix: { title: 'Remove the matcher', safe: false, changes: [{ op: 'remove', path: pathTo(written) }] },
        };
      });
    }),
};
