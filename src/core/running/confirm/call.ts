// Claude Code checks a call before it asks any hook. This is what it takes to get a sample past those checks.
import type { FileContent } from '../../configuration/hook-file';
import { TOOL_SAMPLES } from '../dry-run/tool-samples';
import { isObject, own, valueAt, type JsonObject } from '../../spec/shape';

export type ReadFile = (path: string) => FileContent | undefined;

interface Needs {
  args?: string[];
  env?: Record<string, string>;
}

export interface StagedCall extends Needs {
  tool: string;
  input: unknown;
  /** The file that the call would change. A tool may insist that Claude has read it. */
  changes?: string;
  /** How it differs from the call of the dry run. */
  caveat?: string;
}

/** Claude Code has these tools only on request. */
const NEEDS: Record<string, Needs> = {
  Glob: { args: ['--allowedTools=Glob'] },
  Grep: { args: ['--allowedTools=Grep'] },
  PowerShell: { env: { CLAUDE_CODE_USE_POWERSHELL_TOOL: '1' } },
};

/**
 * An input that gives only a path has a sample's `old_string`, which is not in that file. Text that the person wrote
 * stays, since a hook may go by it. Of the file, one character is used, since it may hold secrets.
 */
function fittingEdit(input: JsonObject, file: FileContent | undefined): Partial<StagedCall> | undefined {
  const text = file?.text ?? '';
  const sample = TOOL_SAMPLES.find(other => other.tool === 'Edit' && other.input.old_string === input.old_string);
  if (!sample || text.includes(String(input.old_string))) return undefined;
  // A file that is too large to read here surely has a line break.
  const old_string = file?.error ? '\n' : (/\S/u.exec(text)?.[0] ?? '');
  // Claude Code also refuses an edit that would break a settings file.
  const new_string =
    old_string.trim() && input.new_string === sample.input.new_string ? ` ${old_string}` : input.new_string;
  const instead = old_string ? 'replaces one character of the file' : 'fills a new file';
  return {
    input: { ...input, old_string, new_string, replace_all: old_string !== '' },
    caveat: `Claude Code asks no hook about an edit that would fail, so it got one that ${instead}.`,
  };
}

export function stagedCall({ tool_name, tool_input: input }: JsonObject, read: ReadFile): StagedCall {
  const tool = String(tool_name);
  const path = valueAt(input, 'file_path') ?? valueAt(input, 'notebook_path');
  const changes = tool !== 'Read' && typeof path === 'string' ? path : undefined;
  const fitted = tool === 'Edit' && changes && isObject(input) ? fittingEdit(input, read(changes)) : undefined;
  return { tool, input, changes, ...own(NEEDS, tool), ...fitted };
}
