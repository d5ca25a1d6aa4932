import { headOf, type Span } from '../../../configuration/tree';
import { codeOf } from '../hook-code';
import type { Hit, Rule } from '../rule';

export const failedOn = (what: string, span: Span = { start: 0, end: 0 }): Hit => ({
  span,
  message: `Hookwright could not analyse ${what}, because of a fault of its own. There may be mistakes that are not reported.`,
});

export const couldNotAnalyse: Rule = {
  id: 'could-not-analyse',
  severity: 'warning',
  description:
    'A hook or a file on which Hookwright itself failed. All else is still checked, and Claude Code is not affected. Please report it with the stack trace, which is in the Hookwright output channel or on the stderr of `hookwright check`, and holds nothing from your files.',
  check: context =>
    codeOf(context)
      .filter(({ reading }) => reading.failed)
      .map(({ site }) => failedOn('the code of this hook', headOf(site.node))),
};
