import { parseIfRule } from '../../../configuration/matching/if-rule';
import { patternTargetOf, TOOL_ALIASES, TOOLS } from '../../../spec/tools';
import { nearestName, quote } from '../../../wording';
import { setting, type Hit, type Rule } from '../rule';
import { singleConditionsOf } from './conditions';

const NAMES = [...TOOLS, ...Object.keys(TOOL_ALIASES)];

/** Why no call can match the rule, with the remedy, and the rule that was meant if that is certain. */
function faultIn(text: string): [why: string, meant?: string] | undefined {
  if (text !== text.trim() && parseIfRule(text.trim())) return ['Spaces around it count. Remove them.', text.trim()];
  const rule = parseIfRule(text);
  if (!rule) return ['Write it as Tool(pattern), such as Bash(git *).'];
  const { tool, pattern } = rule;
  if (tool.startsWith('mcp__')) {
    if (!/^mcp__.+__[\w-]+$/.test(tool))
      return ['Here an MCP tool needs its full name. For a whole server, use the matcher.'];
  } else if (!NAMES.includes(tool)) {
    const near = nearestName(tool, NAMES);
    if (near) return [`The tool is called "${near}".`, near + text.slice(tool.length)];
    return /^[A-Z]\w*$/.test(tool) ? undefined : ['It must start with the name of a tool, as in Bash(git *).'];
  }
  if (pattern === undefined) return undefined;
  const syntax = patternTargetOf(tool)?.syntax;
  if (!syntax)
    return [`In "if", ${tool} takes no pattern, though it may in permissions. Test the input in the script.`];
  if (syntax === 'path' && /\{.*,.*\}|^!|\w\|/.test(pattern))
    return ['Paths here know no braces, | or !. Give each pattern a handler of its own.'];
  return undefined;
}

export const ifNeverMatches: Rule = {
  id: 'if-never-matches',
  severity: 'error',
  description:
    'An `if` that no call can match: malformed, with a misspelled tool, with braces in a path, or with a pattern for a tool that takes none there, such as `WebFetch(domain:…)`. The fix corrects the name of the tool.',
  fixes: 'safe',
  check: ({ file }) =>
    singleConditionsOf(file).flatMap(({ node, text }): Hit | [] => {
      const [why, meant] = faultIn(text) ?? [];
      if (!why) return [];
      return {
        span: node,
        message: `No call matches ${quote(text)}, so this hook never runs. ${why}`,
        fix: meant ? setting(node, meant, { title: `Change to ${quote(meant)}`, safe: true }) : undefined,
      };
    }),
};
