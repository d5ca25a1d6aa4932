import { child, entryOf } from '../../../configuration/tree';
import type { Rule } from '../rule';
import { moveGroups, reporting } from './problems';

export const eventOutsideHooks: Rule = {
  id: 'event-outside-hooks',
  severity: 'error',
  description:
    "An event stands at the top level of the file, outside `hooks`, so its hooks never run. If it is a guard's event, such as `PreToolUse`, Claude Code ignores the whole file. The fix moves all such events into `hooks`.",
  fixes: 'safe',
  check: reporting('event-outside-hooks', (_, { root, problems }) => {
    const hooks = child(root, 'hooks');
    const lists = problems.flatMap(({ kind, node }) => (kind === 'event-outside-hooks' && node) || []);
    if ((hooks && !hooks.entries) || !lists.every(list => list.items)) return undefined;
    return {
      title: 'Move into "hooks"',
      safe: true,
      changes: lists.flatMap(list => moveGroups(list, hooks, ['hooks'], entryOf(list)?.key ?? '')),
    };
  }),
};
