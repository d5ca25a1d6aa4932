import { child } from '../../config/tree';
import { either } from '../../wording';
import type { Rule } from '../rule';

export const unsupportedHandlerType: Rule = {
  id: 'unsupported-handler-type',
  severity: 'error',
  description:
    'A handler type that the event does not take, such as `prompt` or `http` on `SessionStart`. It is listed in `/hooks`, and never works.',
  check: ({ file }) =>
    file.sites.flatMap(({ hook: { handler }, node, block: { spec } }) => {
      if (!handler || !spec || spec.handlerTypes.includes(handler.type)) return [];
      const effect =
        handler.type === 'http'
          ? 'skips this hook without a word'
          : `fails this hook${spec.guard?.needsAllow ? ' and blocks the command' : ''} every time`;
      return {
        span: child(node, 'type') ?? node,
        message: `${spec.name} takes no ${handler.type} hooks, so Claude Code ${effect}. Use ${either(spec.handlerTypes)}.`,
      };
    }),
};
