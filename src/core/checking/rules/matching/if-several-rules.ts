import { isToolEvent } from '../../../spec/events';
import type { Rule } from '../rule';
import { conditionsOf, oneHandlerPerRule } from './conditions';

export const ifSeveralRules: Rule = {
  id: 'if-several-rules',
  severity: 'error',
  description:
    'Several rules in one `if`, joined by `|`, `||`, `&&`, a comma or a space. Claude Code reads them as one rule that matches nothing. For alternatives, the fix makes one handler for each.',
  fixes: 'safe',
  check: ({ file }) =>
    conditionsOf(file).flatMap(({ site, event, node, text, several }) => {
      if (!several || !isToolEvent(event)) return [];
      const splittable = !/\)\s*(&&|and )/i.test(text) && site.node !== site.group.node && site.node.parent?.items;
      return {
        span: node,
        message: '"if" holds exactly one rule, so this hook never runs. Give each rule a handler of its own.',
        fix: splittable
          ? { title: 'Make one handler for each rule', safe: true, changes: oneHandlerPerRule(site.node, several) }
          : undefined,
      };
    }),
};
