import type { TextEdit } from '../../../configuration/edit/change';
import type { Span } from '../../../configuration/tree';
import type { Rule } from '../rule';
import { reporting } from './problems';

/** With the space before it, and with its line if it stands alone. */
function removal(text: string, { start, end }: Span): TextEdit {
  let from = start;
  while (text[from - 1] === ' ' || text[from - 1] === '\t') from--;
  const startsLine = from === 0 || text[from - 1] === '\n';
  const lineEnd = /^[ \t]*\r?\n/.exec(text.slice(end, end + 200))?.[0];
  return {
    start: startsLine && !lineEnd ? start : from,
    end: end + (startsLine ? (lineEnd?.length ?? 0) : 0),
    text: '',
  };
}

export const comment: Rule = {
  id: 'comment',
  severity: 'error',
  description:
    'A comment in a JSON file. VS Code accepts it in `settings.json`, but Claude Code then ignores the whole file. The fix removes every comment.',
  fixes: 'unsafe',
  check(context) {
    const { text, problems } = context.file;
    const edits = problems.filter(({ kind }) => kind === 'comment').map(({ span }) => removal(text, span));
    const title = edits.length > 1 ? 'Remove all comments' : 'Remove the comment';
    return reporting(
      'comment',
      () => ({ title, safe: false, edits }),
      'Remove it, or keep the note in a key such as "description".',
    )(context);
  },
};
