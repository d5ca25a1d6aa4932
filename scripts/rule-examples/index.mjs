// A wrong and a right example of each rule. docs/rules.md shows them, and rule-examples.test.ts checks them.
import commands from './commands.mjs';
import guardrails from './guardrails.mjs';
import loading from './loading.mjs';
import matching from './matching.mjs';
import scripts from './scripts.mjs';

export const EXAMPLES = { ...loading, ...matching, ...commands, ...scripts, ...guardrails };
