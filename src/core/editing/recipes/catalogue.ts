import { backgroundTests } from './background-tests';
import { CHECK_BEFORE_DONE } from './check-before-done';
import { format } from './format';
import { anyGuardrail, blockDestructive, protectFiles, protectSecrets } from './guards';
import { notify } from './notify';
import type { Recipe } from './recipe';
import { reminders } from './reminders';
import { testsSinceEdit } from './tests-since-edit';
import { typeCheck } from './type-check';

/** In the order in which they are offered. CHECK_BEFORE_DONE follows them. */
export const RECIPES: readonly Recipe[] = [
  notify,
  blockDestructive,
  format,
  typeCheck,
  reminders,
  protectFiles,
  protectSecrets,
  backgroundTests,
  testsSinceEdit,
];

export const ALL_RECIPES: readonly Recipe[] = [
  ...RECIPES,
  CHECK_BEFORE_DONE.gate,
  ...CHECK_BEFORE_DONE.withModels,
  anyGuardrail,
];

export const WHICH_TOOL = {
  'A hook': 'for what must always happen',
  'CLAUDE.md': 'for what takes judgement',
  'An MCP server': 'for an outside service',
  'A skill': 'for a repeatable procedure',
};
