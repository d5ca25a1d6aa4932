// Adding guardrails to a project, for `hookwright add`, the recipes and the form alike.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOutdatedHook } from '../../core/checking/rules/guardrails/outdated-guardrails-hook';
import type { Configuration } from '../../core/configuration/configuration';
import { EditRefused } from '../../core/configuration/edit/change';
import type { Hook } from '../../core/configuration/hook';
import {
  doSame,
  enforces,
  GUARDRAIL_CASES,
  guardrailsBlueprint,
  guardrailsIn,
  ruleFileText,
  withGuardrail,
} from '../../core/editing/guardrails/adding';
import type { Warning } from '../../core/editing/recipes/recipe';
import { whyIdle } from '../../core/editing/recipes/warnings';
import { editedCases } from '../../core/editing/sidebar/guardrail-edits';
import type { Intent } from '../../core/editing/sidebar/intent';
import { versionOfHook } from '../../core/guardrails/answer';
import { HOOK_FILE, RULE_FILE, type Guardrail } from '../../core/guardrails/rules';
import { DEFAULT_SOURCE } from '../../core/running/cases/case-file';
import { projectFacts } from '../files/project-facts';

export interface Prepared {
  /** Missing when the hook is in the settings already. */
  intent?: Extract<Intent, { kind: 'add' }>;
  /**
   * To be written before the settings: a guard that fails closed must never be without its script. `seen` is the text
   * that the new one was worked out from, and is empty for a new file.
   */
  files: { path: string; text: string; seen: string }[];
  /** What would keep the hook from working. */
  warnings: Warning[];
}

export const enforcerIn = ({ hooks, project }: Configuration): Hook | undefined =>
  hooks.find(hook => enforces(hook, project));

/**
 * Whatever is missing of the guardrails, their cases, the generated file and the hook. Throws `EditRefused` beside a
 * broken file, for an invalid guardrail and for a name that is taken. `packageRoot` is the folder that holds dist/.
 */
export function planGuardrails(wanted: Guardrail[], configuration: Configuration, packageRoot: string): Prepared {
  const { project } = configuration;
  const facts = projectFacts(project);
  const texts = new Map<string, string>();

  let rules = facts.read(RULE_FILE);
  const before = guardrailsIn(rules);
  for (const guardrail of JSON.parse(JSON.stringify(wanted)) as Guardrail[]) {
    if (guardrailsIn(rules).some(other => doSame(other, guardrail))) continue;
    rules = withGuardrail(rules, guardrail);
  }
  const all = guardrailsIn(rules);
  texts.set(RULE_FILE, rules.trim() ? rules : ruleFileText([]));
  if (all.length > before.length) texts.set(GUARDRAIL_CASES, editedCases(facts.read(GUARDRAIL_CASES), before, all));

  const generated = facts.read(HOOK_FILE);
  if (!facts.has(HOOK_FILE) || isOutdatedHook(generated))
    texts.set(HOOK_FILE, readFileSync(join(packageRoot, 'dist', 'guardrails.cjs'), 'utf8'));
  else if (!versionOfHook(generated))
    throw new EditRefused(`${HOOK_FILE} is not the file that Hookwright generates. Move it away first.`);

  const blueprint = guardrailsBlueprint(wanted);
  const { event, matcher = '', handler } = blueprint;
  const file = join(project, DEFAULT_SOURCE);
  const enforcer = enforcerIn(configuration);
  const off = enforcer?.source.format === 'switched-off' ? 'Switch it on in the Hooks view.' : enforcer?.dropped;
  const idle = off ? { problem: 'The hook of the guardrails is off.', detail: off } : whyIdle(blueprint, configuration);
  return {
    intent: enforcer ? undefined : { kind: 'add', file, drafts: [{ file, event, matcher, handler }] },
    files: [...texts]
      .map(([path, text]) => ({ path: join(project, path), text, seen: facts.read(path) }))
      .filter(({ text, seen }) => text !== seen),
    warnings: idle ? [idle] : [],
  };
}
