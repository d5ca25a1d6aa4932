import { child, entryOf } from '../../../configuration/tree';
import { nearestName } from '../../../wording';
import type { Rule } from '../rule';
import { reporting } from './problems';

export const parkedGuard: Rule = {
  id: 'parked-guard',
  severity: 'error',
  description:
    "Hooks were moved out of `hooks`, to a key such as `disabledHooks`. If they are on a guard's event, such as `PreToolUse`, or under no event, Claude Code ignores the whole file rather than run without a guard. To switch one hook off, use the sidebar. There is a fix when the key is a misspelling of `hooks`.",
  fixes: 'safe',
  check: reporting(
    'parked-guard',
    ({ node }, { root }) => {
      const key = node && node.parent === root ? entryOf(node)?.key : undefined;
      const isSlip = key && !child(root, 'hooks') && nearestName(key, ['hooks']);
      return isSlip
        ? { title: 'Rename to "hooks"', safe: true, changes: [{ op: 'rename', path: [key], key: 'hooks' }] }
        : undefined;
    },
    'Move them there, or out of this file.',
  ),
};
