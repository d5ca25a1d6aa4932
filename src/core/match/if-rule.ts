import { commandMatches, powerShellMatches } from './command-rule';
import { namesOfTool } from './matcher';
import { pathMatches, type PathAnchors } from './path-rule';
import { wildcardMatches } from './wildcard';

export type { PathAnchors };

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
}

export interface PatternTarget {
  /** The field of `tool_input` that the pattern is compared with. */
  field: string;
  syntax: 'shell' | 'powershell' | 'path' | 'text';
}

/** With any other tool, a pattern never matches, not even one that permissions accept, such as `Agent(Explore)`. */
const PATTERN_TARGETS = new Map<string, PatternTarget>([
  ['Bash', { field: 'command', syntax: 'shell' }],
  ['Monitor', { field: 'command', syntax: 'shell' }],
  ['PowerShell', { field: 'command', syntax: 'powershell' }],
  ['Read', { field: 'file_path', syntax: 'path' }],
  ['Edit', { field: 'file_path', syntax: 'path' }],
  ['Write', { field: 'file_path', syntax: 'path' }],
  ['NotebookEdit', { field: 'notebook_path', syntax: 'path' }],
  ['Glob', { field: 'pattern', syntax: 'text' }],
  ['Grep', { field: 'pattern', syntax: 'text' }],
]);

/** What a rule's pattern is compared with, or undefined when `if` takes no pattern for this tool. */
export function patternTargetOf(tool: string): PatternTarget | undefined {
  return PATTERN_TARGETS.get(tool);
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
export function ifRuleMatches(rule: string, call: ToolCall, anchors: PathAnchors): boolean {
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
