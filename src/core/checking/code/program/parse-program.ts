import type { SyntaxNodeRef, Tree } from '@lezer/common';
import type { LRParser } from '@lezer/lr';
import { memoStore } from '../../../memo';
import { JavaScriptStatements } from './javascript-statements';
import { PythonStatements } from './python-statements';
import type { Statement } from './syntax';
import { certainMistake, type Mistake, type Outline } from './syntax-errors';

export interface ParsedProgram {
  statements: Statement[];
  /** The text, with its comments left out. */
  live: string;
  mistake?: Mistake;
  /** Where the parser lost its way, for no mistake that is certain. */
  unknownAt?: number;
}

/** What Lezer's grammars lack, and means nothing here. Each is written over with a text of its length. */
const NOT_IN_THE_GRAMMAR: Record<'python' | 'javascript', [gap: RegExp, filling?: string][]> = {
  python: [
    [/yield(?<=^[ \t]+yield)(?=[ \t]*(#|$))/gm, 'pass'],
    // In an f-string, a backslash does not escape a doubled brace.
    [/\\(?=\{\{|\}\})/g],
    // The brackets of `with (folder / name).open() as file`.
    [/(?<=^[ \t]*with )\((?:[^()\n]|\([^()\n]*\))*\)(?=\.\w)/gm, '0'],
  ],
  javascript: [
    [/(?<=\bcatch *\( *\w+) *: *(unknown|any)/g],
    // The `value is` of a type guard. The type stays, so no bracket is lost.
    [/(?<=\): ?)\w+ is (?=.{0,200}(=>|[{<]$))/gm],
    // `export { type Call }`.
    [/\btype (?=\w)(?<=\bexport \{[^{}]{0,2000})/g],
    // Import attributes.
    [/(?<=\bfrom *["'][^"'\n]+["']) *(with|assert) *\{[^}\n]*\}/g],
  ],
};

const isClosed = (string: string) => {
  const quote = /"""|'''|["'`]/.exec(string)?.[0] ?? '';
  return string.endsWith(quote) && string.length >= string.indexOf(quote) + 2 * quote.length;
};

/** Lezer takes a long `{ a, b, c }` for the left side of an assignment, which has the same parts. */
const isLongObject = ({ node }: SyntaxNodeRef) =>
  node.parent?.name === 'AssignmentExpression' &&
  node.parent.firstChild?.name === 'ObjectPattern' &&
  node.from === node.to;

function outlineOf(tree: Tree, text: string): Outline & { live: string } {
  const outline: Outline & { live: string } = { bare: '', live: '' };
  tree.iterate({
    enter(node) {
      const { name, from: start, to: end } = node;
      if (node.type.isError && !isLongObject(node))
        outline.error ??= { start, end, inside: node.node.parent?.name ?? '' };
      const [isComment, isString] = [/Comment$|^Hashbang$/.test(name), /^(Format|Template)?String$/.test(name)];
      if (!isComment && !isString && name !== 'RegExp') return true;
      const [before, source] = [text.slice(outline.bare.length, start), text.slice(start, end)];
      if (isString && !isClosed(source)) outline.unclosedString ??= { start, end };
      outline.bare += before + (isComment ? ' ' : 's').repeat(source.length);
      outline.live += isComment ? before : before + source;
      return false;
    },
  });
  const rest = text.slice(outline.bare.length);
  return { ...outline, bare: outline.bare + rest, live: outline.live + rest };
}

function parse(written: string, language: 'python' | 'javascript', parser: LRParser): ParsedProgram {
  const text = NOT_IN_THE_GRAMMAR[language].reduce(
    (kept, [gap, filling = '']) => kept.replace(gap, found => filling.padEnd(found.length)),
    written,
  );
  const tree = parser.parse(text);
  const { live, ...outline } = outlineOf(tree, text);
  const mistake = certainMistake(outline, language);
  if (mistake || outline.error)
    return { statements: [], live, mistake, unknownAt: mistake ? undefined : outline.error?.start };
  const lowering = language === 'python' ? new PythonStatements(text) : new JavaScriptStatements(text);
  return { statements: lowering.statements(tree.topNode), live };
}

const remembered = { python: memoStore<ParsedProgram>(), javascript: memoStore<ParsedProgram>() };

export const parseProgram = (text: string, language: 'python' | 'javascript', parser: LRParser): ParsedProgram =>
  remembered[language](text, () => parse(text, language, parser));
