import { ifRuleMatches, parseIfRule, type PathAnchors } from '../../configuration/matching/if-rule';
import { EDITING_TOOLS } from '../../spec/tools';
import type { ToolCall } from './row';

/** The rule of `permissions.deny` that would probably refuse a call. Such rules are written much as `if` is. */
export function denyRuleFor(rules: readonly string[], call: ToolCall, anchors: PathAnchors): string | undefined {
  if (rules.length === 0) return undefined;
  const tools = EDITING_TOOLS.includes(call.tool_name) ? [call.tool_name, 'Edit'] : [call.tool_name];
  const matches = (rule: string) => tools.some(tool => ifRuleMatches(rule, { tool, input: call.tool_input }, anchors));
  // On a command that Claude Code cannot take apart, every `if` pattern matches. That says nothing of a deny rule.
  const isOpaque = matches(`${call.tool_name}(no-such-program no-such-argument)`);
  return rules.find(rule => {
    const parsed = parseIfRule(rule);
    return parsed && !(isOpaque && parsed.pattern) && matches(rule);
  });
}
