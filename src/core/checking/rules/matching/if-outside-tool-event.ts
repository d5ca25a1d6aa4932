import { isToolEvent } from '../../../spec/events';
import type { Rule } from '../rule';
import { conditionsOf } from './conditions';

export const ifOutsideToolEvent: Rule = {
  id: 'if-outside-tool-event',
  severity: 'error',
  description: '`if` on an event that is not a tool call. The hook never runs.',
  check: ({ file }) =>
    conditionsOf(file)
      .filter(({ event }) => !isToolEvent(event))
      .map(({ node, event }) => ({
        span: node,
        message: `"if" is tried on tool calls, and ${event.name} has none, so this hook never runs. Remove "if" and test in the script.`,
      })),
};
