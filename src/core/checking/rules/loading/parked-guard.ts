import { child, entryOf } from '../../../configuration/tree';
import { nearestName } from '../../../wording';
import type { Rule } from '../rule';
import { reporting } from './problems';

export const parkedGuard: Rule = {
  id: 'parked-guard',
  severity: 'error',
  description:
    'A guard event, or hooks under no event, in a place such as `disabledHooks`. Rather than run without a guard, Claude Code ignores the whole file. There is a fix when the key is a misspelling of `hooks`.',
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
