import type { Rule } from '../rule';
import { reporting } from './problems';

export const trailingComma: Rule = {
  id: 'trailing-comma',
  severity: 'error',
  description: 'A comma before `}` or `]`. Claude Code ignores the whole file. The fix removes every such comma.',
  fixes: 'safe',
  check(context) {
    const edits = context.file.problems
      .filter(({ kind }) => kind === 'trailing-comma')
      .map(({ span }) => ({ ...span, text: '' }));
    const title = edits.length > 1 ? 'Remove all trailing commas' : 'Remove the comma';
    return reporting('trailing-comma', () => ({ title, safe: true, edits }), 'Remove it.')(context);
  },
};
