import { RETIRED_TOOLS } from '../../../spec/myths';
import type { Hit, Rule } from '../rule';
import { matcherFix, strayNames } from './matchers';

export const retiredTool: Rule = {
  id: 'retired-tool',
  severity: 'hint',
  description:
    'A matcher relies on a tool that Claude Code no longer has. If it names no other tool, this is a warning, since the hook never runs. `MultiEdit` without `Edit` misses the edits that it was meant for, and the fix puts `Edit` in its place. An old name that does no harm, as in `Edit|MultiEdit`, is not reported.',
  fixes: 'unsafe',
  check: ({ file }) =>
    strayNames(file)
      .filter(({ spec, name }) => spec.tools && RETIRED_TOOLS.includes(name))
      .flatMap((stray): Hit | [] => {
        const { name, names, span } = stray;
        const lead = `Claude Code no longer has a ${name} tool`;
        if (names.every(other => RETIRED_TOOLS.includes(other))) {
          const remedy = name === 'MultiEdit' ? ' Use "Edit".' : '';
          return { span, severity: 'warning', message: `${lead}, so this hook never runs.${remedy}` };
        }
        if (name !== 'MultiEdit' || names.some(other => /^edit$/i.test(other))) return [];
        const corrected = names.map(other => (other === name ? 'Edit' : other)).join('|');
        return {
          span,
          message: `${lead}. Edit does its work now, and this matcher does not name Edit.`,
          fix: matcherFix(stray, corrected, { title: 'Change to "Edit"', safe: false }),
        };
      }),
};
