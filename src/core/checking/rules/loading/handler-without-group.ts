import type { JsonObject } from '../../../spec/shape';
import { setting, type Rule } from '../rule';
import { impliedType, reporting } from './problems';

export const handlerWithoutGroup: Rule = {
  id: 'handler-without-group',
  severity: 'error',
  description:
    'A handler stands directly under an event, without the group `{ "hooks": […] }` around it. Claude Code ignores the handler, and under a guard\'s event, such as `PreToolUse`, the whole file. The fix wraps it in a group, and moves its `matcher` there.',
  fixes: 'safe',
  check: reporting(
    'handler-without-group',
    ({ node }) => {
      if (!node) return undefined;
      const { matcher, ...handler } = node.value as JsonObject;
      const type = handler.type ?? impliedType(handler);
      const value = { ...(matcher !== undefined && { matcher }), hooks: [{ type, ...handler }] };
      return type ? setting(node, value, { title: 'Wrap it in a group', safe: true }) : undefined;
    },
    'Wrap it as {"hooks": [ … ]}.',
  ),
};
