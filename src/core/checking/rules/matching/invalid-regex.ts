import { quote } from '../../../wording';
import type { Hit, Rule } from '../rule';
import { matcherFix, matchersOf } from './matchers';
import { argumentPatterns } from './pattern-in-matcher';

/** As long as the name of an MCP tool, on which a regex that backtracks takes for ever. */
const LONG_NAME = 'mcp__a_server_with_a_long_name__and_a_tool_with_a_longer_one';

export const invalidRegex: Rule = {
  id: 'invalid-regex',
  severity: 'error',
  description:
    'A matcher that is neither a list of names nor a valid JavaScript regular expression, and so never matches. One that backtracks for too long is a warning. There is a fix for `**`.',
  fixes: 'safe',
  check: ({ file, facts }) =>
    matchersOf(file).flatMap((site): Hit | [] => {
      const { parsed, text, node, spec } = site;
      if (
        parsed.kind === 'regex' &&
        /[)][*+{]|\*.*\*.*\*/.test(text) &&
        !facts.tryRegex(parsed.regex, [...spec.values, LONG_NAME])
      ) {
        return {
          span: node,
          severity: 'warning',
          message:
            'This regular expression takes too long on a long name, and may stall Claude Code. Remove the nested repetition.',
        };
      }
      if (parsed.kind !== 'broken' || argumentPatterns(site, facts).length > 0) return [];
      const cause = parsed.error.slice(parsed.error.lastIndexOf(': ') + 2).toLowerCase();
      const remedy = /(^|\|)\*/.test(text) ? ' For any text, write ".*".' : '';
      return {
        span: node,
        message: `${quote(text)} is not a valid regular expression (${cause}), so this hook never runs.${remedy}`,
        fix: /^\*+$/.test(text) ? matcherFix(site, '*', { safe: true }) : undefined,
      };
    }),
};
