// The tool call that the scripted model makes, and what the stand-in answers in the tool's place.
import type { FileContent } from '../../configuration/hook-file';
import { isObject, own, valueAt, type JsonObject } from '../../spec/shape';
import type { RunRequest } from '../dry-run/plan';
import { TOOL_SAMPLES } from '../dry-run/tool-samples';

export type ReadFile = (path: string) => FileContent | undefined;

interface Needs {
  args?: string[];
  env?: Record<string, string>;
}

/** What the tool gives back, or its error. */
export type ToolAnswer = { result: unknown } | { deny: string };

export interface StagedCall extends Needs {
  id: string;
  tool: string;
  input: unknown;
  /** Only where the sample is about what follows the call. */
  answer?: ToolAnswer;
  /** The file that the call would change. A tool may insist that Claude has read it. */
  changes?: string;
  /** How it differs from the call of the dry run. */
  caveat?: string;
}

/** Claude Code has these tools only on request. `--allowedTools` would bring them too, but also approve the call. */
const NEEDS: Record<string, Needs> = {
  Glob: { args: ['--tools=Glob,Read'] },
  Grep: { args: ['--tools=Grep,Read'] },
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

function answerFor({ event, payload }: RunRequest): ToolAnswer | undefined {
  if (event === 'PostToolUse') return { result: payload.tool_response };
  return event === 'PostToolUseFailure' ? { deny: String(payload.error) } : undefined;
}

/** Claude Code checks a call before it asks any hook. This is what it takes to get a sample past those checks. */
export function stagedCall(request: RunRequest, read: ReadFile): StagedCall {
  const { tool_name, tool_input: input } = request.payload;
  const tool = String(tool_name);
  const path = valueAt(input, 'file_path') ?? valueAt(input, 'notebook_path');
  const changes = tool !== 'Read' && typeof path === 'string' ? path : undefined;
  const fitted = tool === 'Edit' && changes && isObject(input) ? fittingEdit(input, read(changes)) : undefined;
  return { id: 'toolu_sample', tool, input, answer: answerFor(request), changes, ...own(NEEDS, tool), ...fitted };
}
