import type { Rule } from '../rule';

export const COMMAND_RULES: Rule[] = [];
