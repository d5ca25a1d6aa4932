import { RETIRED_TOOLS } from '../../../spec/myths';
import type { Rule } from '../rule';
import { matcherFix, strayNames } from './matchers';

export const retiredTool: Rule = {
  id: 'retired-tool',
  severity: 'hint',
  description:
    'A tool that Claude Code no longer has, such as `MultiEdit`. In a list it is harmless, and the fix removes it. Alone it is a warning, since the hook never runs.',
  fixes: 'unsafe',
  check: ({ file }) =>
    strayNames(file)
      .filter(({ spec, name }) => spec.tools && RETIRED_TOOLS.includes(name))
      .map(stray => {
        const { name, names, span } = stray;
        const others = names.filter(other => !RETIRED_TOOLS.includes(other));
        const lead = `Claude Code no longer has a ${name} tool`;
        return others.length === 0
          ? {
              span,
              severity: 'warning',
              message: `${lead}, so this hook never runs.${name === 'MultiEdit' ? ' Use "Edit".' : ''}`,
            }
          : {
              span,
              message: `${lead}. The name does no harm here.`,
              fix: matcherFix(stray, names.filter(other => other !== name).join('|'), {
                title: `Remove "${name}"`,
                safe: false,
              }),
            };
      }),
};
