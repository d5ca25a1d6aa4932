import { parseIfRule, type Places, type ToolCall } from './if-rule';

export function exampleForIfRule(rule: string, places: Places): ToolCall | undefined {
  const parsed = parseIfRule(rule);
  if (!parsed?.pattern) return parsed && { tool: parsed.tool, input: {} };
  const text = parsed.pattern.replaceAll('*', 'sample');
  return {
    tool: parsed.tool,
    input: parsed.tool === 'Bash' ? { command: text } : { file_path: `${places.cwd}/${text}` },
  };
}
