import { namesOfTool } from './matcher';
import { wildcardMatches } from './wildcard';

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
}
export interface Places {
  project: string;
  cwd: string;
  home: string;
}

export function parseIfRule(text: string): { tool: string; pattern?: string } | undefined {
  const open = text.indexOf('(');
  if (open < 0) return text ? { tool: text } : undefined;
  if (open === 0 || !text.endsWith(')')) return undefined;
  return { tool: text.slice(0, open), pattern: text.slice(open + 1, -1) };
}

export function ifRuleMatches(rule: string, call: ToolCall, places: Places): boolean {
  if (!rule) return true;
  const parsed = parseIfRule(rule);
  if (!parsed || !namesOfTool(call.tool).includes(parsed.tool)) return false;
  const subject = call.input.command ?? call.input.file_path;
  return (
    !parsed.pattern ||
    (typeof subject === 'string' && wildcardMatches(parsed.pattern, subject.replace(`${places.cwd}/`, '')))
  );
}
