import { entryOf, liveEntries, pathTo } from '../../../configuration/tree';
import { nearestName } from '../../../wording';
import type { Rule } from '../rule';
import { coerced, reporting } from './problems';

export const invalidStructure: Rule = {
  id: 'invalid-structure',
  severity: 'error',
  description:
    "The hooks are nested wrongly. Each event takes a list of groups, and each group takes a `hooks` list and, if you like, one `matcher` string. Claude Code ignores an entry of any other shape, and under a guard's event, such as `PreToolUse`, the whole file. The fix restores the shape where it is clear what you meant.",
  fixes: { unsafeWhere: 'it removes a `null`, or makes a command of loose text, or an empty matcher of an empty list' },
  check: reporting('invalid-structure', problem => {
    const { node, expected } = problem;
    if (!node || expected) return coerced(problem);
    const inHandlers = node.parent?.items && entryOf(node.parent)?.key === 'hooks' && pathTo(node).length > 3;
    if (typeof node.value === 'string' && inHandlers) {
      return {
        title: 'Make it a command hook',
        // The text may be a note, and a guard that the shell cannot read blocks every call.
        safe: false,
        changes: [{ op: 'set', path: pathTo(node), value: { type: 'command', command: node.value } }],
      };
    }
    const slip = liveEntries(node).find(
      entry => entry.node.items && entry.key !== 'hooks' && nearestName(entry.key, ['hooks']),
    );
    return (
      slip && {
        title: 'Rename to "hooks"',
        safe: true,
        changes: [{ op: 'rename', path: pathTo(slip.node), key: 'hooks' }],
      }
    );
  }),
};
