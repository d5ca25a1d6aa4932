import type { Span } from '../../../configuration/tree';

export interface Mistake extends Span {
  message: string;
}

/** What the parser has found out about a text, whether or not it has understood all of it. */
export interface Outline {
  /** The text with its comments blanked, and its strings filled with letters, so that offsets stay true. */
  bare: string;
  unclosedString?: Span;
  /** Where the parser first lost its way, and in what kind of node. */
  error?: Span & { inside: string };
}

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

function unbalanced(bare: string): Mistake | undefined {
  const open: { mark: string; start: number }[] = [];
  for (const { 0: mark, index: start } of bare.matchAll(/[()[\]{}]/g)) {
    if (mark in CLOSERS) open.push({ mark, start });
    else if (CLOSERS[open.at(-1)?.mark ?? ''] === mark) open.pop();
    else if (open.length === 0) return { start, end: start + 1, message: `this ${mark} closes nothing` };
    else break;
  }
  const last = open.at(-1);
  return last && { start: last.start, end: last.start + 1, message: `this ${last.mark} is never closed` };
}

interface Line extends Span {
  indent: number;
  /** With all that is inside brackets left out. */
  text: string;
}

/** Python's logical lines: one goes on inside brackets, and after a backslash. */
function logicalLines(bare: string): Line[] {
  let depth = 0;
  const flat = bare.replace(/\\\r?\n|[^()[\]{}\\]+|[^]/g, piece => {
    if ('([{'.includes(piece)) depth++;
    const isInside = depth > 0;
    if (')]}'.includes(piece)) depth--;
    return isInside ? '_'.repeat(piece.length) : /^\\\r?\n/.test(piece) ? ' '.repeat(piece.length) : piece;
  });
  return Array.from(flat.matchAll(/^([ \t]*)(\S(?:.*\S)?)/gm), ({ 1: space = '', 2: text = '', index }) => ({
    start: index + space.length,
    end: index + space.length + text.length,
    indent: space.replace(/ {0,7}\t/g, ' '.repeat(8)).length,
    text,
  }));
}

const PYTHON_SLIPS: [RegExp, string][] = [
  [/^else +if\b/, 'Python writes elif'],
  [/^(async +)?(if|elif|else|for|while|def|class|try|except|finally|with)\b[^:]*$/, 'this line lacks its colon'],
  [/^(if|elif|while)\b[^:]*[^=!<>:]=[^=]/, 'a comparison takes =='],
  [/; *(if|for|while|try|with|def|class)\b/, 'a block cannot start after a semicolon'],
  [/&&|\|\|/, 'Python has no && or ||'],
  [/^print +[a-z]\w*$/, 'print needs brackets'],
];

function pythonMistake(bare: string): Mistake | undefined {
  const indents = [0];
  let opensBlock = false;
  for (const { start, end, indent, text } of logicalLines(bare)) {
    const mistake = (message: string) => ({ start, end, message });
    const isDeeper = indent > (indents.at(-1) ?? 0);
    if (isDeeper !== opensBlock)
      return mistake(isDeeper ? 'this line is indented too far' : 'this line should be indented');
    if (isDeeper) indents.push(indent);
    while (indent < (indents.at(-1) ?? 0)) indents.pop();
    if (indent !== indents.at(-1)) return mistake('this line is indented like no block above it');
    const slip = PYTHON_SLIPS.find(([pattern]) => pattern.test(text));
    if (slip) return mistake(slip[1]);
    opensBlock = text.endsWith(':');
  }
  return undefined;
}

function missingComma({ bare, error }: Outline): Mistake | undefined {
  const key =
    error && /^(Object|Dictionary)Expression$/.test(error.inside) && /^(\s*)(\w+) *:/.exec(bare.slice(error.start));
  const start = key && error.start + (key[1]?.length ?? 0);
  return key && start && /[\w\])}]\s+$/.test(bare.slice(Math.max(0, start - 200), start))
    ? { start, end: start + (key[2]?.length ?? 0), message: 'a comma is missing before this' }
    : undefined;
}

/** A mistake that no version of the language would take. Any other failure of the parser may be newer syntax. */
export function certainMistake(outline: Outline, language: 'python' | 'javascript'): Mistake | undefined {
  const { bare, unclosedString, error } = outline;
  const conflict = /^<{7}(?= )/m.exec(bare)?.index;
  if (conflict !== undefined) return { start: conflict, end: conflict + 7, message: 'a merge conflict is left here' };
  if (unclosedString) return { ...unclosedString, message: 'this string is never closed' };
  return (
    (error && (unbalanced(bare) ?? missingComma(outline))) ?? (language === 'python' ? pythonMistake(bare) : undefined)
  );
}
