// What Read, Write and Edit do to a file, and what they return.
import { isObject, type JsonObject } from '../../spec/shape';
import { sampleResponse } from '../dry-run/tool-samples';

/** A file that a step may touch. `text` is undefined where there is none yet. */
export interface ScratchFile {
  text: string | undefined;
  write(text: string): void;
}

export const NO_SUCH_FILE = 'File does not exist.';

const unix = (text: unknown) => String(text).replaceAll('\r\n', '\n');

/** Why Claude Code refuses an Edit, which it does before it asks any hook. */
export function editRefusal({ old_string, new_string, replace_all }: JsonObject, text?: string): string | undefined {
  if (old_string === new_string) return 'No changes to make: old_string and new_string are exactly the same.';
  if (old_string === '') return text?.trim() ? 'Cannot create new file - file already exists.' : undefined;
  if (text === undefined) return NO_SUCH_FILE;
  const matches = unix(text).split(unix(old_string)).length - 1;
  if (matches === 0) return 'String to replace not found in file.';
  return matches > 1 && !replace_all
    ? `Found ${matches} matches of the string to replace, but replace_all is false.`
    : undefined;
}

function edited({ old_string, new_string }: JsonObject, text = ''): string {
  if (old_string === '') return String(new_string);
  const after = unix(text).split(unix(old_string)).join(unix(new_string));
  return text.includes('\r\n') ? after.replaceAll('\n', '\r\n') : after;
}

/** Applies a Write or an Edit to the file, and gives the call's `tool_response`. Other tools do nothing. */
export function responseTo(tool: string, input: JsonObject, file: ScratchFile | undefined): unknown {
  const sample = sampleResponse(tool, input);
  if (!file || !isObject(sample)) return sample;
  const { text } = file;
  if (tool === 'Write') {
    file.write(String(input.content));
    return { ...sample, type: text === undefined ? 'create' : 'update', originalFile: text ?? null };
  }
  if (tool === 'Edit') {
    if (!editRefusal(input, text)) file.write(edited(input, text));
    return { ...sample, originalFile: text ?? '' };
  }
  const lines = unix(text ?? '').split('\n');
  const startLine = Math.max(1, Number(input.offset ?? 1));
  const read = lines.slice(startLine - 1).slice(0, Number(input.limit ?? Infinity));
  const counts = { numLines: read.length, startLine, totalLines: lines.length };
  return { ...sample, file: { filePath: input.file_path, content: read.join('\n'), ...counts } };
}
