import type { LoadProblem } from '../../../configuration/problem';
import { entryOf, liveEntries, pathTo } from '../../../configuration/tree';
import { HANDLERS, isHandlerType } from '../../../spec/handlers';
import type { JsonObject } from '../../../spec/shape';
import { nearestName } from '../../../wording';
import type { Fix, Rule } from '../rule';
import { coerced, impliedType, reporting } from './problems';

function repaired({ node, expected }: LoadProblem): Fix | undefined {
  const handler = expected ? node && entryOf(node)?.key === 'type' && node.parent : node;
  if (!handler) return undefined;
  const written = handler.value as JsonObject;
  if (isHandlerType(written.type)) {
    const missing = HANDLERS[written.type].required.filter(field => !(field in written));
    for (const entry of liveEntries(handler)) {
      const key = nearestName(entry.key, missing);
      if (key)
        return {
          title: `Rename "${entry.key}" to "${key}"`,
          safe: true,
          changes: [{ op: 'rename', path: pathTo(entry.node), key }],
        };
    }
    return undefined;
  }
  const type = impliedType(written);
  return (
    type && {
      title: `Set "type" to "${type}"`,
      // A type that Hookwright does not know may be newer than it.
      safe: written.type === undefined,
      changes: [{ op: 'set', path: [...pathTo(handler), 'type'], value: type }],
    }
  );
}

export const handlerFix = (problem: LoadProblem): Fix | undefined => coerced(problem) ?? repaired(problem);

export const invalidHandler: Rule = {
  id: 'invalid-handler',
  severity: 'error',
  description:
    'A handler with an unknown `type`, a missing field or a value of the wrong type. It is dropped; under `PreToolUse`, `PermissionRequest` or `PreSkillShellCommand`, the whole file is. The fix corrects the value, the name or the type, where that has one reading.',
  fixes: { unsafeWhere: 'it removes a `null`, or replaces a `type` that may be newer than Hookwright' },
  check: reporting('invalid-handler', handlerFix),
};
