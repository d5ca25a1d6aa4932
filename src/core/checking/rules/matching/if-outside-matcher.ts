import { parseIfRule } from '../../../configuration/matching/if-rule';
import { matchingValues } from '../../../configuration/matching/matcher';
import { own } from '../../../spec/shape';
import { EDITING_TOOLS, TOOL_ALIASES, TOOLS } from '../../../spec/tools';
import { quote } from '../../../wording';
import type { Hit, Rule } from '../rule';
import { singleConditionsOf, type IfSite } from './conditions';

const toolOf = (rule: unknown) => {
  const tool = typeof rule === 'string' ? (parseIfRule(rule)?.tool ?? '') : '';
  return own(TOOL_ALIASES, tool) ?? tool;
};

export const ifOutsideMatcher: Rule = {
  id: 'if-outside-matcher',
  severity: 'error',
  description:
    'The `if` is about a tool that the matcher does not let through, so the hook never runs. It is a warning when the matcher takes `Edit` and `Write` but `if` names only one: unlike in permissions, `Edit(…)` does not cover `Write`.',
  check: ({ file, facts }) =>
    singleConditionsOf(file).flatMap(({ site: { group }, node, text }: IfSite): Hit | [] => {
      const tool = toolOf(text);
      const { matcher } = group;
      if (!matcher || !(TOOLS.includes(tool) || /^mcp__.+__[\w-]+$/.test(tool))) return [];
      const taken = matchingValues(matcher, [tool, ...EDITING_TOOLS], { tools: true }, facts.tryRegex);
      if (taken && !taken.includes(tool)) {
        return {
          span: node,
          message: `This rule is for ${tool}, which the matcher ${quote(matcher)} excludes, so this hook never runs. Make them name the same tool.`,
        };
      }
      const other =
        EDITING_TOOLS.includes(tool) &&
        EDITING_TOOLS.find(name => name !== tool && matcher.includes(name) && taken?.includes(name));
      const covered = () =>
        group.handlers.some(({ node: sibling }) => toolOf((sibling.value as { if?: unknown } | null)?.if) === other);
      if (!other || covered()) return [];
      return {
        span: node,
        severity: 'warning',
        message: `The matcher takes ${other} too, but this rule matches only ${tool}, so ${other} calls skip this hook. Add a handler with ${other}(…).`,
      };
    }),
};
