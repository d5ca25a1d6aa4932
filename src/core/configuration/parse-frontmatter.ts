import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  parseDocument,
  Parser,
  visit,
  type Alias,
  type Document,
} from 'yaml';
import { countBelow } from './lines';
import { TOO_DEEP, TOO_MANY_PARTS, TooMuch, unreadable, type LoadProblem, type Parsed } from './problem';
import { arrayNode, MAX_DEPTH, MAX_PARTS, objectNode, scalarNode, type Node, type Span } from './tree';

/** The YAML between the fences. Claude Code ends it at the next `---`, even one in the middle of a line. */
export function frontmatterSpan(text: string): Span | undefined {
  const start = /^---[ \t\r]*\n/.exec(text)?.[0].length;
  const end = start === undefined ? -1 : text.indexOf('---', start);
  return start === undefined || end < 0 ? undefined : { start, end };
}

/** Claude Code's parser ends a line at a carriage return too. Offsets stay as they are. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');

export function parseFrontmatter(text: string): Parsed {
  const span = frontmatterSpan(text);
  if (!span) return { problems: [] };
  const yaml = withLineFeeds(text.slice(span.start, span.end));
  // Most skills have no hooks, and their YAML is none of our business.
  if (!/^["']?hooks["']?\s*:/m.test(yaml)) return { problems: [] };

  try {
    return parseYaml(yaml, span.start);
  } catch (error) {
    if (error instanceof TooMuch) return { problems: [unreadable(error.message)] };
    throw error;
  }
}

function parseYaml(yaml: string, offsetInFile: number): Parsed {
  let attempt = { document: parse(yaml), original: (offset: number) => offset };
  if (attempt.document.errors.length > 0) attempt = parseLeniently(yaml);
  const place = (start: number, end: number): Span => ({
    start: offsetInFile + attempt.original(start),
    end: offsetInFile + attempt.original(end),
  });
  const problems = attempt.document.errors.slice(0, 1).map((error): LoadProblem => {
    if (error.code === 'RESOURCE_EXHAUSTION') throw new TooMuch(TOO_DEEP);
    const message = `The frontmatter is not valid YAML: ${error.message.replace(/\.?$/, '.')}`;
    return { kind: 'syntax', span: place(...error.pos), message, drops: 'file' };
  });
  return { root: toTree(attempt.document, place), problems };
}

function parse(yaml: string): Document.Parsed {
  refuseTooMuch(yaml);
  return parseDocument(yaml, { uniqueKeys: false, prettyErrors: false, merge: true });
}

/** Building a document recurses, and a stack that overflows inside a regex aborts the process. Tokenizing does not. */
function refuseTooMuch(yaml: string): void {
  const parser = new Parser();
  // The stack also holds the document, and the scalar that is being read.
  const deepest = MAX_DEPTH + 2;
  let tokens = 0;
  for (const lexeme of new Lexer().lex(yaml)) {
    Array.from(parser.next(lexeme));
    if (parser.stack.length > deepest) throw new TooMuch(TOO_DEEP);
    if (++tokens > MAX_PARTS) throw new TooMuch(TOO_MANY_PARTS);
  }
}

/** Claude Code's second try: top-level values are taken as text, and each indenting tab as two spaces. */
function parseLeniently(yaml: string) {
  const widened: number[] = [];
  const repaired = yaml
    .replace(/^([\w-]+:[ \t]+)(\S.*)$/gm, (line, key: string, value: string) =>
      key.startsWith('hooks:') || parse(line).errors.length === 0 ? line : key + 'x'.repeat(value.length),
    )
    .replace(/^\t+/gm, (tabs, offset: number) => {
      for (let tab = 0; tab < tabs.length; tab++) widened.push(offset + tab + widened.length);
      return '  '.repeat(tabs.length);
    });
  return { document: parse(repaired), original: (offset: number) => offset - countBelow(widened, offset) };
}

/** An alias means the last anchor of its name before it. `Alias.resolve` would walk the document for each use. */
function aliasTargets(document: Document): Map<Alias, unknown> {
  const anchored = new Map<string, unknown>();
  const targets = new Map<Alias, unknown>();
  visit(document, {
    Alias: (_, alias) => void targets.set(alias, anchored.get(alias.source)),
    Value: (_, node) => void (node.anchor && anchored.set(node.anchor, node)),
  });
  return targets;
}

function toTree(document: Document, place: (start: number, end: number) => Span): Node | undefined {
  const targets = aliasTargets(document);
  let count = 0;
  const spanOf = (node: unknown, otherwise: Span) =>
    isNode(node) && node.range ? place(node.range[0], node.range[1]) : otherwise;

  function convert(yaml: unknown, fallback: Span, depth: number): Node {
    if (depth > MAX_DEPTH) throw new TooMuch(TOO_DEEP);
    // Aliases can multiply a small text into a huge tree, or into many long texts.
    count += 1 + (isScalar(yaml) && typeof yaml.value === 'string' ? yaml.value.length / 100 : 0);
    if (count > MAX_PARTS) throw new TooMuch(TOO_MANY_PARTS);
    const span = spanOf(yaml, fallback);
    if (isAlias(yaml)) return Object.assign(convert(targets.get(yaml), span, depth + 1), span);
    if (isSeq(yaml)) {
      return arrayNode(
        span,
        yaml.items.map(item => convert(item, span, depth + 1)),
      );
    }
    if (!isMap(yaml)) return scalarNode(span, isScalar(yaml) ? yaml.value : null);
    const entries = yaml.items.flatMap(({ key, value }) => {
      const keySpan = spanOf(key, span);
      const node = convert(value, { start: keySpan.end, end: keySpan.end }, depth + 1);
      const name = isScalar(key) ? key.value : key;
      return typeof name === 'symbol' ? (node.entries ?? []) : [{ key: String(name), keySpan, node }];
    });
    return objectNode(span, entries);
  }

  return document.contents ? convert(document.contents, place(0, 0), 1) : undefined;
}
