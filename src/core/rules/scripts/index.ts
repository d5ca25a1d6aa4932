import type { Rule } from '../rule';

export const SCRIPT_RULES: Rule[] = [];
