import { flag, number, record, text, type Shape } from './shape';

const shell = record({ stdout: text(), stderr: text(), interrupted: flag() }, ['stdout', 'stderr', 'interrupted']);
const textFile = { filePath: text(), content: text(), numLines: number(), startLine: number(), totalLines: number() };

/** What the result of a tool must hold at least, where that is known. Read has other shapes for images and the like. */
export function resultShapeOf(tool: string, type: unknown): Shape | undefined {
  if (tool === 'Bash' || tool === 'PowerShell') return shell;
  if (tool !== 'Read' || (typeof type === 'string' && type !== 'text')) return undefined;
  return record({ type: text(), file: record(textFile, Object.keys(textFile)) }, ['type', 'file']);
}
