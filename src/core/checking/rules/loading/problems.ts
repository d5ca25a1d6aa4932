import type { HookFile } from '../../../configuration/hook-file';
import type { LoadProblem, ProblemKind } from '../../../configuration/problem';
import type { Source } from '../../../configuration/source';
import type { Fix, Hit, RuleContext } from '../rule';

const WHOLE_FILE: Record<Source['format'], string> = {
  settings: 'Claude Code ignores this whole file, permissions included.',
  'plugin-hooks': 'Claude Code ignores this whole file.',
  'plugin-manifest': 'Claude Code does not load this plugin.',
  'switched-off': 'Hookwright cannot switch these hooks back on.',
  frontmatter: 'Claude Code runs none of the hooks in this file.',
};

const consequence = ({ source }: HookFile, { drops }: LoadProblem): string =>
  drops === 'file' ? WHOLE_FILE[source.format] : 'Claude Code drops this entry.';

/** The check of a rule that reports one kind of the problems found in loading. */
export function reporting(
  kind: ProblemKind,
  fixFor?: (problem: LoadProblem, file: HookFile) => Fix | undefined,
  remedy?: string,
) {
  return ({ file }: RuleContext): Hit[] =>
    file.problems
      .filter(problem => problem.kind === kind)
      .map(problem => ({
        span: problem.span,
        message: [problem.message, consequence(file, problem), remedy].filter(Boolean).join(' '),
        fix: fixFor?.(problem, file),
      }));
}
