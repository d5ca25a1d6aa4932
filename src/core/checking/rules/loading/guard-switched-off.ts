import { hookName } from '../../../configuration/hook';
import { headOf } from '../../../configuration/tree';
import type { Rule } from '../rule';

export const guardSwitchedOff: Rule = {
  id: 'guard-switched-off',
  severity: 'warning',
  description: 'A hook on an event that can block, switched off in the sidebar. While it is off, it guards nothing.',
  check: ({ file: { source, sites } }) =>
    sites
      .filter(({ block }) => source.format === 'switched-off' && block.spec?.guard)
      .map(({ hook, node }) => ({
        span: headOf(node),
        message: `The ${hook.event} hook ${hookName(hook)} is switched off${source.scope === 'project' ? ' for everyone who has this file' : ''}, so it blocks nothing. Switch it on in the Hooks sidebar, or delete it.`,
      })),
};
