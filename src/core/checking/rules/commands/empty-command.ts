import { nodeAt } from '../../../configuration/commands/invocations';
import type { Rule } from '../rule';

export const emptyCommand: Rule = {
  id: 'empty-command',
  severity: 'warning',
  description: 'A `command` that is empty or only white space. The hook does nothing.',
  check: ({ file }) =>
    file.sites
      .filter(({ hook: { handler } }) => handler?.type === 'command' && handler.command.trim() === '')
      .map(site => ({
        span: nodeAt(site, {}),
        message: 'This command is empty, so the hook does nothing. Write one, or remove the hook.',
      })),
};
