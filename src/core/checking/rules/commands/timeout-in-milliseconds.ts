import { child } from '../../../configuration/tree';
import { duration } from '../../../wording';
import { eachHook, setting, type Rule } from '../rule';

export const timeoutInMilliseconds: Rule = {
  id: 'timeout-in-milliseconds',
  severity: 'warning',
  description:
    'A round `timeout` of 1000 or more. It counts seconds, so a hook that hangs holds Claude up for that long. The fix divides it by 1000.',
  fixes: 'unsafe',
  check: eachHook(site => {
    const node = child(site.node, 'timeout');
    const value = node?.value;
    if (!node || typeof value !== 'number' || value < 1000 || value % 500 !== 0) return [];
    return {
      span: node,
      message: `"timeout" counts seconds, so Claude Code would wait ${duration(value)}. For ${value} ms, write ${value / 1000}.`,
      fix: setting(node, value / 1000, { title: `Change to ${value / 1000}`, safe: false }),
    };
  }),
};
