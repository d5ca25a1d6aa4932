import { quote } from '../../../wording';
import type { Rule } from '../rule';
import { matcherFix, neverFires, strayNames } from './matchers';

const isServerOnly = (name: string) => /^mcp_(_|$)|^mcp$/.test(name) && !/^mcp__.+__./.test(name);
const allToolsOf = (name: string) => `${name.replace(/_+$/, '')}__.*`;

export const mcpServerMatcher: Rule = {
  id: 'mcp-server-matcher',
  severity: 'error',
  description:
    'The matcher names an MCP server, such as `mcp__github`, and so matches none of its tools, which are called `mcp__github__…`. The fix adds `__.*`. That makes the matcher a regular expression, so any other names in it get `^` and `$`.',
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
