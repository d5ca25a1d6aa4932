import type { Span } from '../../configuration/tree';

export type Language = 'sh' | 'bash' | 'python' | 'javascript';

/** A text that holds code: a script, or the hook's own command or one of its arguments. */
export interface CodeFile {
  text: string;
  /** Absent for the hook's own text. */
  path?: string;
  arg?: number;
}

export interface Place extends Span {
  file: CodeFile;
  /** The code is quoted or assembled there, so the span is near it, and an edit would miss. */
  inexact?: boolean;
}

/** A piece of code in one language: a whole file, or a part of one such as the text after `python3 -c`. */
export interface Unit {
  text: string;
  language: Language;
  /** `direct` runs it by its first line, `handed` gives it to an interpreter, `included` is `source` or an import. */
  start: 'inline' | 'direct' | 'handed' | 'included';
  /** The value of its last expression is printed, as by `node -p`. */
  printsResult?: boolean;
  /** Where the text stands. */
  whole: Place;
}

export const textAt = ({ file, start, end }: Place): string => file.text.slice(start, end);

export const isWithin = (inner: Place, outer: Place): boolean =>
  inner.file === outer.file && outer.start <= inner.start && inner.end <= outer.end;

export const wholeOf = (file: CodeFile): Place => ({ file, start: 0, end: file.text.length });

/** Where a part of `text` stands, given that `text` is what the source at `whole` means once it is unquoted. */
export function placeWithin({ text, whole }: Pick<Unit, 'text' | 'whole'>, { start, end }: Span): Place {
  if (!whole.inexact && whole.end - whole.start === text.length)
    return { file: whole.file, start: whole.start + start, end: whole.start + end };

  // Quoting leaves most words as they are, so the third "deny" of the text is the third of the source.
  const [part, source] = [text.slice(start, end), textAt(whole)];
  const index = part ? text.slice(0, start).split(part).length : 0;
  const pieces = part ? source.split(part) : [];
  if (!part || pieces.length !== text.split(part).length) return { ...whole, inexact: true };
  const found = whole.start + pieces.slice(0, index).join(part).length;
  return { ...whole, start: found, end: found + part.length };
}
