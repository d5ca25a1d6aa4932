import type { Rule } from '../rule';
import { bashOnlyGuard } from './bash-only-guard';
import { execFormOnWindows } from './exec-form-on-windows';
import { platformProgram } from './platform-program';
import { powershellVariable } from './powershell-variable';
import { slashOnlyPath } from './slash-only-path';

export const PLATFORM_RULES: Rule[] = [
  bashOnlyGuard,
  execFormOnWindows,
  platformProgram,
  powershellVariable,
  slashOnlyPath,
];
