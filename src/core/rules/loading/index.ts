import type { Rule } from '../rule';

export const LOADING_RULES: Rule[] = [];
