import { child } from '../../../configuration/tree';
import { duration } from '../../../wording';
import { eachHook, setting, type Rule } from '../rule';

export const timeoutInMilliseconds: Rule = {
  id: 'timeout-in-milliseconds',
  severity: 'warning',
  description:
    'A `timeout` looks like milliseconds: it is a round number of 1000 or more. Claude Code counts seconds, so a hook that hangs can hold Claude up for hours. The fix divides it by 1000. Those of one file are reported together.',
  fixes: 'unsafe',
  check: eachHook((site, { file }) => {
    const node = child(site.node, 'timeout');
    const value = node?.value;
    if (!node || typeof value !== 'number' || value < 1000 || value % 500 !== 0) return [];
    return {
      span: node,
      message: `"timeout" counts seconds, so Claude Code would wait ${duration(value)}. For ${value} ms, write ${value / 1000}.`,
      fix: setting(node, value / 1000, { title: `Change to ${value / 1000}`, safe: false }),
      habit: file.source.path,
    };
  }),
};
