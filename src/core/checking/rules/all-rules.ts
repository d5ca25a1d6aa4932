import * as commands from './commands';
import * as loading from './loading';
import * as matching from './matching';
import * as platforms from './platforms';
import type { Rule } from './rule';
import * as scripts from './scripts';

/** By id, since bundlers differ on the order of a module's exports. */
const rulesIn = (folder: Record<string, Rule>) => Object.values(folder).sort((a, b) => (a.id < b.id ? -1 : 1));

export const RULE_GROUPS: Record<string, Rule[]> = {
  Loading: rulesIn(loading),
  Matching: rulesIn(matching),
  Commands: rulesIn(commands),
  Scripts: rulesIn(scripts),
  Platforms: rulesIn(platforms),
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
