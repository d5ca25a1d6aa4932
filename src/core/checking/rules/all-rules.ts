import { COMMAND_RULES } from './commands';
import { LOADING_RULES } from './loading';
import { MATCHING_RULES } from './matching';
import { PLATFORM_RULES } from './platforms';
import type { Rule } from './rule';
import { SCRIPT_RULES } from './scripts';

export const RULE_GROUPS: Record<string, Rule[]> = {
  Loading: LOADING_RULES,
  Matching: MATCHING_RULES,
  Commands: COMMAND_RULES,
  Scripts: SCRIPT_RULES,
  Platforms: PLATFORM_RULES,
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
