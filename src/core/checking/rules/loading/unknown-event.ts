import { pathTo } from '../../../configuration/edit/change';
import { liveEntries } from '../../../configuration/tree';
import { EVENT_NAMES, eventNamed } from '../../../spec/events';
import { EVENT_MYTHS, mythAbout } from '../../../spec/myths';
import { nearestName, quote } from '../../../wording';
import type { Hit, Rule } from '../rule';
import { moveGroups } from './move-event';

export const unknownEvent: Rule = {
  id: 'unknown-event',
  severity: 'error',
  description:
    'A misspelled event, a well-known event that does not exist, or a second `hooks` wrapper. Those hooks never run. Other unknown names are left alone, since they may be newer than Hookwright. The fix uses the real name.',
  fixes: { unsafeWhere: 'the name is no slip, but a guess at another event' },
  check: ({ file }) =>
    file.blocks.flatMap(({ spec, entry: { key, keySpan, node }, groups }): Hit | [] => {
      const map = node.parent;
      if (spec || !map || !(node.items ?? node.entries)) return [];
      if (key === 'hooks' && liveEntries(node).some(entry => eventNamed(entry.key))) {
        const unwrap = {
          title: 'Remove the second wrapper',
          safe: true,
          changes: [{ op: 'set', path: pathTo(map), value: node.value } as const],
        };
        const message =
          'There is one "hooks" wrapper too many, so these hooks never run. Put the events directly in the outer one.';
        return { span: keySpan, message, fix: map.entries?.length === 1 ? unwrap : undefined };
      }
      const slipFor = nearestName(key, EVENT_NAMES);
      const meant = slipFor ?? mythAbout(EVENT_MYTHS, key);
      // A leading mark is how people set an event aside on purpose.
      if (meant === undefined || !/^[a-z]/i.test(key)) return [];
      const remedy = meant ? `Use "${meant}".` : 'Use a real one, such as PreToolUse or PostToolUse with a matcher.';
      const isSound =
        node.items && groups.every(group => group.handlers.every(({ valid, node }) => valid && node !== group.node));
      return {
        span: keySpan,
        message: `${quote(key)} is not an event, so these hooks never run. ${remedy}`,
        fix:
          meant && isSound
            ? {
                title: `Change to "${meant}"`,
                safe: meant === slipFor,
                changes: moveGroups(node, map, pathTo(map), meant),
              }
            : undefined,
      };
    }),
};
