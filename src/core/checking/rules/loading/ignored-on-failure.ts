import { entryNamed } from '../../../configuration/tree';
import { isAsync } from '../../../spec/handlers';
import { eachHook, type Rule } from '../rule';

export const ignoredOnFailure: Rule = {
  id: 'ignored-on-failure',
  severity: 'warning',
  description:
    '`"onFailure": "block"` on an `async` hook, or on an event such as `Stop` that ignores it. A crash there blocks nothing.',
  check: eachHook(({ hook: { handler }, node, block: { spec } }) => {
    const entry = entryNamed(node, 'onFailure');
    if (!handler || entry?.node.value !== 'block') return [];
    const where = isAsync(handler) ? 'a hook that runs in the background' : spec?.ignoresOnFailure && spec.name;
    return where
      ? {
          span: entry.keySpan,
          message: `Claude Code ignores "onFailure" on ${where}, so a crash blocks nothing. Handle failures in the script.`,
        }
      : [];
  }),
};
