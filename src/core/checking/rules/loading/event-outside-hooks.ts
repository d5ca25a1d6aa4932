import { child, entryOf } from '../../../configuration/tree';
import type { Rule } from '../rule';
import { moveGroups, reporting } from './problems';

export const eventOutsideHooks: Rule = {
  id: 'event-outside-hooks',
  severity: 'error',
  description:
    "An event at the top level, as in a plugin's hooks file that lacks its `hooks` wrapper. Its hooks never run, and a guard event there voids the whole file. The fix moves all such events into `hooks`.",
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
