import { pathTo } from '../../../configuration/tree';
import { blocksIn } from '../../code/questions';
import { eachCode, unlessItLoops } from '../hook-code';
import type { Rule } from '../rule';

export const asyncGuard: Rule = {
  id: 'async-guard',
  severity: 'warning',
  description:
    'Code that blocks, in a hook that has `async`. Claude Code does not wait for such a hook, so it blocks nothing. The fix removes `async` from the hook.',
  fixes: 'unsafe',
  check: eachCode((code, context) => {
    const { event, handler, site, dedicated } = code;
    const block = event.guard && handler.async && !handler.asyncRewake && dedicated && blocksIn(code.reading)[0];
    if (!block) return [];
    return unlessItLoops(code, {
      ...code.hit(
        block.at,
        `This cannot block: the hook has "async", so Claude Code does not wait for it, and ${event.guard?.allowed}. Remove "async".`,
      ),
      fix: {
        title: 'Remove "async" from the hook',
        safe: false,
        file: context.file.source.path,
        changes: [{ op: 'remove', path: [...pathTo(site.node), 'async'] }],
      },
    });
  }),
};
