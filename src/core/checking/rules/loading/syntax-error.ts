import { applyEdits } from '../../../configuration/edit/change';
import { parseJson } from '../../../configuration/parse-json';
import type { Rule } from '../rule';
import { reporting } from './problems';

export const syntaxError: Rule = {
  id: 'syntax-error',
  severity: 'error',
  description:
    'JSON or frontmatter that does not parse, so that none of it counts. There is a fix for a comma that is missing between two lines, and for typographic quotes.',
  fixes: 'safe',
  check: reporting('syntax', ({ span }, { source, text }) => {
    if (source.format === 'frontmatter') return undefined;
    const before = text.slice(0, span.start).trimEnd().length;
    const comma = text.slice(before, span.start).includes('\n') ? [{ start: before, end: before, text: ',' }] : [];
    const quotes = Array.from(
      text
        .slice(span.start, span.start + 2000)
        .split('\n', 1)
        .join()
        .matchAll(/[“”]/g),
      ({ index }) => ({ start: span.start + index, end: span.start + index + 1, text: '"' }),
    );
    return [
      { title: 'Add the comma', safe: true, edits: comma },
      { title: 'Use straight quotes', safe: true, edits: quotes },
    ].find(
      ({ edits }) =>
        edits.length > 0 && !parseJson(applyEdits(text, edits)).problems.some(({ kind }) => kind === 'syntax'),
    );
  }),
};
