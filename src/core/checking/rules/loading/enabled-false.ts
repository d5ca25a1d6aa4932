import { entryNamed } from '../../../configuration/tree';
import type { Rule } from '../rule';

const SWITCHES = Object.entries({ enabled: false, active: false, disabled: true });

export const enabledFalse: Rule = {
  id: 'enabled-false',
  severity: 'warning',
  description:
    '`"enabled": false` or `"disabled": true` on a handler or a group. Claude Code has no switch for one hook, so the hook still runs.',
  check: ({ file }) =>
    [...new Set(file.sites.flatMap(({ node, group }) => [group.node, node]))].flatMap(node =>
      SWITCHES.flatMap(([key, off]) => {
        const entry = entryNamed(node, key);
        const message = `Claude Code ignores "${key}": ${off}, so this hook still runs. To stop it, take it out of this file.`;
        return entry?.node.value === off ? { span: entry.keySpan, message } : [];
      }),
    ),
};
