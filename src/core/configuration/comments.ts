import { CST, Lexer } from 'yaml';
import { frontmatterSpan, withLineFeeds } from './parse-frontmatter';
import { parseJson } from './parse-json';
import type { Span } from './tree';

/** Marks that the lexer adds, which take no room in the text. */
const MARKS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

export function commentsIn(text: string, syntax: 'json' | 'frontmatter'): Span[] {
  if (syntax === 'json')
    return /\/[/*]/.test(text)
      ? parseJson(text).problems.flatMap(({ kind, span }) => (kind === 'comment' ? span : []))
      : [];

  const span = frontmatterSpan(text);
  if (!span) return [];
  const comments: Span[] = [];
  let [start, previous] = [span.start, ''];
  for (const lexeme of new Lexer().lex(withLineFeeds(text.slice(span.start, span.end)))) {
    if (lexeme.startsWith('#') && previous !== CST.SCALAR)
      comments.push({ start, end: start + lexeme.trimEnd().length });
    if (!MARKS.includes(lexeme)) start += lexeme.length;
    previous = lexeme;
  }
  return comments;
}
