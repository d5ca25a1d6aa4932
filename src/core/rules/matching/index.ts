import type { Rule } from '../rule';

export const MATCHING_RULES: Rule[] = [];
