import type { PartialParse, SyntaxNodeRef, Tree } from '@lezer/common';
import type { LRParser } from '@lezer/lr';
import { memoStore } from '../../../memo';
import { MOST_WORK_FOR_A_PARSE, type ParseWork } from '../../../configuration/commands/parse-work';
import { withoutGaps } from './grammar-gaps';
import { JavaScriptStatements } from './javascript-statements';
import { PythonStatements } from './python-statements';
import type { Statement } from './syntax';
import { certainMistake, type Mistake, type Outline } from './syntax-errors';

export interface ParsedProgram extends ParseWork {
  statements: Statement[];
  /** Lezer's own, unless the text is too complex. */
  tree?: Tree;
  /** The text, with its comments left out. */
  live: string;
  mistake?: Mistake;
  /** Where the parser lost its way, for no mistake that is certain. */
  unknownAt?: number;
}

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

/** The ways to read the text that Lezer still has open. It has no public measure of its work. */
type OpenParse = PartialParse & { stacks: { stack: number[] }[] };

const CHUNK = 500;
/** Lezer keeps three numbers for each part of a construct that is still open. */
const LONGEST_STACK = 3 * 1000;

/**
 * Where code is ambiguous, as in `(a=(a=(…`, each token copies all that is open around it. Where a token never ends,
 * as in `/[/[/[…`, the rest of the text is read again for each, so the text is handed over in chunks that are counted.
 */
function treeWithinLimits(parser: LRParser, text: string): { tree?: Tree; work: number } {
  let work = 0;
  const read = (from: number, to: number) => text.slice(from, to);
  const chunk = (from: number) => {
    work += Math.min(CHUNK, text.length) / 25;
    return read(from, from + CHUNK);
  };
  const parsing = parser.startParse({ length: text.length, lineChunks: false, read, chunk }) as OpenParse;
  while (work <= MOST_WORK_FOR_A_PARSE) {
    const tree = parsing.advance();
    if (tree) return { tree, work };
    for (const { stack } of parsing.stacks) {
      if (stack.length > LONGEST_STACK) return { work };
      work += 6 + stack.length / 30;
    }
  }
  return { work };
}

function parse(written: string, language: 'python' | 'javascript', parser: LRParser): ParsedProgram {
  const text = withoutGaps(written, language);
  const { tree, work } = treeWithinLimits(parser, text);
  try {
    if (tree) return { ...programIn(tree, text, language), tree, work };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return { statements: [], live: '', work, tooComplex: true };
}

function programIn(tree: Tree, text: string, language: 'python' | 'javascript'): Omit<ParsedProgram, 'work'> {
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
