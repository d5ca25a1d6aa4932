import type { Span } from '../tree';
import type { TextEdit } from './change';
import { insertion, lineEnding, lineStart } from './layout';

/** The edit, with each comment that it would remove put on a line of its own above it. */
export function keepingComments(edit: TextEdit, text: string, comments: readonly Span[]): TextEdit[] {
  const rewritten = edit.text.split('\n').map(line => line.trimEnd());
  const removed = comments
    .filter(({ start, end }) => edit.start <= start && end <= edit.end)
    .map(({ start, end }) => text.slice(start, end))
    .filter(comment => !rewritten.some(line => line.endsWith(comment)));
  if (removed.length === 0) return [edit];

  const above = lineStart(text, edit.start);
  const indent = /^[ \t]*/.exec(text.slice(above, edit.end))?.[0] ?? '';
  const lines = removed.map(comment => indent + comment + lineEnding(text)).join('');
  return above === edit.start ? [{ ...edit, text: lines + edit.text }] : [insertion(above, lines), edit];
}
