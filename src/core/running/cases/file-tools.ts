// What Read, Write and Edit do to a file, and what they return.
import { isObject, type JsonObject } from '../../spec/shape';
import { sampleResponse } from '../dry-run/tool-samples';

/** A file that a step may touch. `text` has the file's byte order mark, and is undefined where there is no file yet. */
export interface ScratchFile {
  text: string | undefined;
  write(text: string): void;
}

export const NO_SUCH_FILE = 'File does not exist.';

export const MARK = '\uFEFF';

export const withoutMark = (text: string): string => (text.startsWith(MARK) ? text.slice(1) : text);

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

/** To delete a text is also to delete the line break after it. */
function textToReplace(old: string, replacement: string, text: string): string {
  const takesBreak = replacement === '' && !old.endsWith('\n') && text.includes(`${old}\n`);
  return takesBreak ? `${old}\n` : old;
}

/** The other lines keep their endings, and new ones get the ending that most lines have. */
function edited({ old_string, new_string }: JsonObject, text = ''): string {
  if (old_string === '') return String(new_string);
  const old = textToReplace(unix(old_string), unix(new_string), unix(text));
  const endings = text.match(/\r?\n/g) ?? [];
  const isMostlyCrlf = endings.filter(ending => ending === '\r\n').length > endings.length / 2;
  const breaksInOld = old.split('\n').length - 1;
  let line = 0;
  const kept = unix(text)
    .split(old)
    .map(piece => {
      const asItWas = piece.replaceAll('\n', () => endings[line++] ?? '\n');
      line += breaksInOld;
      return asItWas;
    });
  return kept.join(unix(new_string).replaceAll('\n', isMostlyCrlf ? '\r\n' : '\n'));
}

/** Applies a Write or an Edit to the file, and gives the call's `tool_response`. Other tools do nothing. */
export function responseTo(tool: string, input: JsonObject, file: ScratchFile | undefined): unknown {
  const sample = sampleResponse(tool, input);
  if (!file || !isObject(sample)) return sample;
  const { text } = file;
  if (tool === 'Write') {
    const content = text?.startsWith(MARK) ? MARK + withoutMark(String(input.content)) : String(input.content);
    file.write(content);
    const before =
      text === undefined ? { type: 'create', originalFile: null } : { type: 'update', originalFile: unix(text) };
    return { ...sample, content, ...before };
  }
  if (tool === 'Edit') {
    if (!editRefusal(input, text)) file.write(edited(input, text));
    return { ...sample, originalFile: unix(text ?? '') };
  }
  const lines = unix(withoutMark(text ?? '')).split('\n');
  const startLine = Math.max(1, Number(input.offset ?? 1));
  const read = lines.slice(startLine - 1).slice(0, Number(input.limit ?? Infinity));
  const counts = { numLines: read.length, startLine, totalLines: lines.length };
  return { ...sample, file: { filePath: input.file_path, content: read.join('\n'), ...counts } };
}
