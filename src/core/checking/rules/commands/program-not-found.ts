import { BUILTINS } from '../../../configuration/commands/command-line';
import { invocationsOf, shellLineOf, spanAt } from '../../../configuration/commands/invocations';
import { quote } from '../../../wording';
import { eachHook, type Hit, type Rule } from '../rule';

/** Programs such as `shop-start` and `shop-stop` usually come with one install. */
const packageOf = (program: string) => program.replace(/-.*/, '-');

export const programNotFound: Rule = {
  id: 'program-not-found',
  severity: 'warning',
  description:
    'A program that is not on the PATH of the editor or of the command line. If Claude Code cannot find it either, the hook fails. A call that the command tests for or recovers from is left alone.',
  check: eachHook((site, { file, project, policy, facts }) => {
    const defined = shellLineOf(site.hook)?.defined;
    if (facts.platform === 'win32' || 'PATH' in policy.env || defined?.has('PATH')) return [];
    const invocations = invocationsOf(site.hook, { project, home: facts.home });
    if (invocations.some(({ program }) => /^(\.|source|eval)$/.test(program.text))) return [];
    const seen = new Set<string>();
    return invocations.flatMap(({ program: { value, at }, guarded }): Hit | [] => {
      if (!value || guarded || /[/\s]/.test(value) || BUILTINS.has(value) || defined?.has(value) || seen.has(value))
        return [];
      seen.add(value);
      if (facts.onPath(value) !== false) return [];
      return {
        span: spanAt(file, site, at),
        message: `${quote(value)} is not on PATH here, so the hook would fail. Install it, or give its whole path.`,
        cause: packageOf(value),
      };
    });
  }),
};
