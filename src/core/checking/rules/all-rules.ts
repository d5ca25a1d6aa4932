import * as commands from './commands';
import { oldGuardScript } from './guardrails/old-guard-script';
import { outdatedGuardrailsHook } from './guardrails/outdated-guardrails-hook';
import { RULE_FILE_RULES } from './guardrails/rule-file';
import * as loading from './loading';
import * as matching from './matching';
import * as platforms from './platforms';
import type { Rule, RuleDescription } from './rule';
import * as scripts from './scripts';

/** By id, since bundlers differ on the order of a module's exports. */
const rulesIn = (folder: Record<string, Rule>) => Object.values(folder).sort((a, b) => (a.id < b.id ? -1 : 1));

const ON_HOOKS = {
  Loading: rulesIn(loading),
  Matching: rulesIn(matching),
  Commands: rulesIn(commands),
  Scripts: rulesIn(scripts),
  Platforms: rulesIn(platforms),
  Guardrails: [oldGuardScript, outdatedGuardrailsHook],
};

/** Those that check a hook file. */
export const RULES: readonly Rule[] = Object.values(ON_HOOKS).flat();

export const RULE_GROUPS: Record<string, RuleDescription[]> = {
  ...ON_HOOKS,
  Guardrails: [...RULE_FILE_RULES, ...ON_HOOKS.Guardrails],
};

export const ALL_RULES: readonly RuleDescription[] = Object.values(RULE_GROUPS).flat();
