import { quote } from '../../../wording';
import type { Rule } from '../rule';
import { matcherFix, neverFires, strayNames } from './matchers';

const isServerOnly = (name: string) => /^mcp_(_|$)|^mcp$/.test(name) && !/^mcp__.+__./.test(name);
const allToolsOf = (name: string) => `${name.replace(/_+$/, '')}__.*`;

export const mcpServerMatcher: Rule = {
  id: 'mcp-server-matcher',
  severity: 'error',
  description:
    'A matcher such as `mcp__github`. It is compared exactly, and the tools are called `mcp__github__…`. The fix adds `__.*`, and anchors a list, which that turns into a regular expression.',
  fixes: { unsafeWhere: 'the matcher has other names too, which may work today' },
  check: ({ file }) =>
    strayNames(file)
      .filter(({ spec, name }) => spec.tools && isServerOnly(name))
      .map(stray => {
        const { name, names, span, alone } = stray;
        const widened = names.map(other => (isServerOnly(other) ? allToolsOf(other) : other)).join('|');
        return {
          span,
          message: `${quote(name)} is compared exactly and is the name of no tool, ${neverFires(alone)}. Write "${allToolsOf(name)}".`,
          severity: alone ? 'error' : 'warning',
          // As a regular expression, the names that work today are compared in another way.
          fix: names.every(isServerOnly)
            ? matcherFix(stray, widened, { safe: true })
            : matcherFix(stray, `^(${widened})$`, { safe: false }),
        };
      }),
};
