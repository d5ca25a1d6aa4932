// Putting a guardrail in the place of a script that an earlier release installed.
import { basename, join } from 'node:path';
import { unchangedGuard } from '../../core/checking/rules/guardrails/old-guard-script';
import { scriptsOf } from '../../core/configuration/commands/invocations';
import type { Configuration } from '../../core/configuration/configuration';
import { applyChanges } from '../../core/configuration/edit/apply-changes';
import type { Change } from '../../core/configuration/edit/change';
import type { Hook } from '../../core/configuration/hook';
import { installedAs } from '../../core/editing/recipes/install';
import type { Answers, Blueprint } from '../../core/editing/recipes/recipe';
import { HOOK_FILE } from '../../core/guardrails/rules';
import { caseNodes, CASES_FOLDER, type CaseList } from '../../core/running/cases/case-file';
import { casePaths } from '../cases/find-cases';
import { projectFacts } from '../files/project-facts';
import { readContent } from '../files/read-content';
import type { Machine } from '../machine';
import type { Prepared } from './plan-guardrails';

export interface OldGuard {
  hook: Hook;
  script: string;
  /** Those that it was installed with. */
  answers: Answers;
}

/** The recipe's script from an earlier release, if it is unchanged. */
export function oldGuardOf(
  blueprint: Blueprint,
  { project, hooks }: Configuration,
  { home }: Machine,
): OldGuard | undefined {
  const hook = blueprint.guardrails && installedAs(blueprint, hooks, projectFacts(project));
  const script = hook && scriptsOf(hook, { project, home })[0]?.path;
  const old = hook && script && unchangedGuard(hook, script, path => readContent(path)?.text);
  if (!old || old.recipe !== blueprint.name) return undefined;
  return { hook, script, answers: old.patterns.length > 0 ? { patterns: old.patterns.join(' ') } : {} };
}

/** A recipe's own cases quote the script's words, and expect reads to pass that another guardrail may now stop. */
function loosened({ expect, allow }: Partial<CaseList>, index: number): Change[] {
  const onlyReads = Array.isArray(allow) && allow.every(entry => /^(cat|Get-Content) '/.test(entry));
  return [...(expect?.claudeSees?.length ? [['expect', 'claudeSees']] : []), ...(onlyReads ? [['allow']] : [])].map(
    path => ({ op: 'remove', path: ['cases', index, ...path] }),
  );
}

/** The files of cases that name the script, turned to the hook of the guardrails. */
export function casesTurnedFrom({ script }: OldGuard, project: string): Prepared['files'] {
  const recipesOwn = join(project, CASES_FOLDER, `${basename(script, '.mjs')}.json`);
  return casePaths(project).flatMap(path => {
    const seen = readContent(path)?.text ?? '';
    const nodes = caseNodes(seen);
    const changes = ('fault' in nodes ? [] : nodes).flatMap(({ value }, index): Change[] => {
      const written = value as Partial<CaseList> | null;
      if (written?.only !== basename(script)) return [];
      const turned: Change = { op: 'set', path: ['cases', index, 'only'], value: basename(HOOK_FILE) };
      return [turned, ...(path === recipesOwn ? loosened(written, index) : [])];
    });
    return changes.length > 0 ? { path, seen, text: applyChanges(seen, 'json', changes) } : [];
  });
}
