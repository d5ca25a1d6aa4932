import { printParseErrorCode, visit } from 'jsonc-parser';
import {
  TOO_DEEP,
  TOO_MANY_PARTS,
  TooMuch,
  unreadable,
  type LoadProblem,
  type Parsed,
  type ProblemKind,
} from './problem';
import { arrayNode, MAX_DEPTH, objectNode, scalarNode, type Entry, type Node, type Span } from './tree';

const SYNTAX_ERRORS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'A key in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  ColonExpected: 'A colon is missing here.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing brace is missing here.',
  CloseBracketExpected: 'A closing bracket is missing here.',
  EndOfFileExpected: 'This text comes after the end of the JSON.',
  UnexpectedEndOfString: 'This string has no closing quote on its line.',
  InvalidEscapeCharacter: 'This string has a backslash that is not doubled.',
  InvalidCharacter: 'This string holds a raw tab or another control character.',
  InvalidSymbol: 'This is not JSON: keys and strings need straight double quotes.',
};

interface OpenContainer {
  start: number;
  entries: Entry[];
  items: Node[];
  key?: Omit<Entry, 'node'>;
}

/** Reads what it can of broken JSON, and reports all that strict JSON forbids. A part is a value or a problem. */
export function parseJson(text: string, mostParts = Infinity): Parsed {
  const problems: LoadProblem[] = [];
  const open: OpenContainer[] = [];
  let root: Node | undefined;
  let isBroken = false;
  let pendingComma: Span | undefined;

  const span = (start: number, length: number) => ({ start, end: start + length });
  let parts = 0;

  function countPart() {
    if (++parts > mostParts) throw new TooMuch(TOO_MANY_PARTS);
  }

  function report(kind: ProblemKind, at: Span, message: string) {
    countPart();
    problems.push({ kind, span: at, message, drops: 'file' });
  }

  function add(node: Node) {
    countPart();
    pendingComma = undefined;
    const parent = open.at(-1);
    if (!parent) root ??= node;
    else if (parent.key) parent.entries.push({ key: parent.key.key, keySpan: parent.key.keySpan, node });
    else parent.items.push(node);
  }

  function begin(start: number) {
    pendingComma = undefined;
    if (open.push({ start, entries: [], items: [], key: undefined }) > MAX_DEPTH) throw new TooMuch(TOO_DEEP);
  }

  const end = (build: (at: Span, container: OpenContainer) => Node) => (offset: number, length: number) => {
    const container = open.pop();
    if (pendingComma && length > 0) report('trailing-comma', pendingComma, 'JSON allows no trailing comma.');
    if (container) add(build({ start: container.start, end: offset + length }, container));
  };

  try {
    visit(
      text,
      {
        onObjectBegin: begin,
        onArrayBegin: begin,
        onObjectEnd: end((at, { entries }) => objectNode(at, entries)),
        onArrayEnd: end((at, { items }) => arrayNode(at, items)),
        onObjectProperty(key, offset, length) {
          pendingComma = undefined;
          const parent = open.at(-1);
          if (parent) parent.key = { key, keySpan: span(offset, length) };
        },
        onLiteralValue: (value: unknown, offset, length) => add(scalarNode(span(offset, length), value)),
        onSeparator(character, offset) {
          if (character === ',') pendingComma = span(offset, 1);
        },
        onComment: (offset, length) => report('comment', span(offset, length), 'JSON allows no comments.'),
        onError(code, offset, length) {
          // Later errors mostly follow from the first.
          if (isBroken) return;
          isBroken = true;
          report('syntax', span(offset, length), SYNTAX_ERRORS[printParseErrorCode(code)] ?? 'This is not valid JSON.');
        },
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (error instanceof TooMuch) return { problems: [unreadable(error.message)] };
    throw error;
  }
  return { root, problems };
}
