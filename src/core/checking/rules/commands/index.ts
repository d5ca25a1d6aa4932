import type { Rule } from '../rule';
import { bashSyntax } from './bash-syntax';
import { checkLimit } from './check-limit';
import { deployInStop } from './deploy-in-stop';
import { emptyCommand } from './empty-command';
import { execFormCommandLine } from './exec-form-command-line';
import { execFormVariable } from './exec-form-variable';
import { headerVariable } from './header-variable';
import { literalSecret } from './literal-secret';
import { machinePath } from './machine-path';
import { missingScript } from './missing-script';
import { npxOnEveryCall } from './npx-on-every-call';
import { pluginVariable } from './plugin-variable';
import { programNotFound } from './program-not-found';
import { promptAnswerFormat } from './prompt-answer-format';
import { relativeScriptPath } from './relative-script-path';
import { scriptCrlf } from './script-crlf';
import { scriptNotExecutable } from './script-not-executable';
import { shellSyntax } from './shell-syntax';
import { timeoutInMilliseconds } from './timeout-in-milliseconds';
import { unknownVariable } from './unknown-variable';
import { unquotedPathVariable } from './unquoted-path-variable';

export const COMMAND_RULES: Rule[] = [
  bashSyntax,
  checkLimit,
  deployInStop,
  emptyCommand,
  execFormCommandLine,
  execFormVariable,
  headerVariable,
  literalSecret,
  machinePath,
  missingScript,
  npxOnEveryCall,
  pluginVariable,
  programNotFound,
  promptAnswerFormat,
  relativeScriptPath,
  scriptCrlf,
  scriptNotExecutable,
  shellSyntax,
  timeoutInMilliseconds,
  unknownVariable,
  unquotedPathVariable,
];
