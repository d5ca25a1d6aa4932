import { patternTargetOf } from '../../spec/tools';
import { commandMatches, powerShellMatches } from './command-rule';
import { namesOfTool } from './matcher';
import { pathMatches, type PathAnchors } from './path-rule';
import { wildcardMatches } from './wildcard';

export type { PathAnchors };

export interface RuleSubject {
  tool: string;
  input: Record<string, unknown>;
}

/** Splits `Tool(pattern)`. Nothing is trimmed, and `Tool()` and `Tool(*)` have no pattern. Undefined when malformed. */
export function parseIfRule(text: string): { tool: string; pattern?: string } | undefined {
  const open = text.indexOf('(');
  if (open < 0) return text && !text.includes(')') ? { tool: text } : undefined;
  const closes = text.endsWith(')') && !text.replaceAll('\\\\', '').endsWith('\\)');
  if (open === 0 || !closes) return undefined;
  const tool = text.slice(0, open);
  const pattern = text.slice(open + 1, -1).replace(/\\([()\\])/g, '$1');
  return pattern === '' || pattern === '*' ? { tool } : { tool, pattern };
}

/** Whether a handler with this `if` runs for a tool call. */
export function ifRuleMatches(rule: string, call: RuleSubject, anchors: PathAnchors): boolean {
  if (!rule) return true;
  const parsed = parseIfRule(rule);
  if (!parsed || !namesOfTool(call.tool).includes(parsed.tool)) return false;
  if (parsed.pattern === undefined) return true;

  const target = patternTargetOf(call.tool);
  const value = target && call.input[target.field];
  if (!target || typeof value !== 'string') return false;
  switch (target.syntax) {
    case 'shell':
      return commandMatches(parsed.pattern, value, anchors.home);
    case 'powershell':
      return powerShellMatches(parsed.pattern, value);
    case 'path':
      return pathMatches(parsed.pattern, value, anchors);
    case 'text':
      return wildcardMatches(parsed.pattern, value);
  }
}
