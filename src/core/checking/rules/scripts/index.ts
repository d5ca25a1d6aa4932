import type { Rule } from '../rule';
import { allowsByDefault } from './allows-by-default';
import { answerNotJson } from './answer-not-json';
import { asyncGuard } from './async-guard';
import { brokenScript } from './broken-script';
import { echoManglesPayload } from './echo-mangles-payload';
import { errexitBeforeVerdict } from './errexit-before-verdict';
import { executesInput } from './executes-input';
import { failureNeverSeen } from './failure-never-seen';
import { guardExits1 } from './guard-exits-1';
import { hookEventName } from './hook-event-name';
import { ignoredExit2 } from './ignored-exit-2';
import { lostExit2 } from './lost-exit-2';
import { misplacedOutput } from './misplaced-output';
import { payloadNotPassed } from './payload-not-passed';
import { reasonOnStdout } from './reason-on-stdout';
import { relativeFilePattern } from './relative-file-pattern';
import { relativePathInStop } from './relative-path-in-stop';
import { stdinUsedUp } from './stdin-used-up';
import { stopLoop } from './stop-loop';
import { textBesideJson } from './text-beside-json';
import { unescapedJson } from './unescaped-json';
import { unknownOutputField } from './unknown-output-field';
import { unknownPayloadField } from './unknown-payload-field';
import { unreadAdvice } from './unread-advice';

export const SCRIPT_RULES: Rule[] = [
  allowsByDefault,
  answerNotJson,
  asyncGuard,
  brokenScript,
  echoManglesPayload,
  errexitBeforeVerdict,
  executesInput,
  failureNeverSeen,
  guardExits1,
  hookEventName,
  ignoredExit2,
  lostExit2,
  misplacedOutput,
  payloadNotPassed,
  reasonOnStdout,
  relativeFilePattern,
  relativePathInStop,
  stdinUsedUp,
  stopLoop,
  textBesideJson,
  unescapedJson,
  unknownOutputField,
  unknownPayloadField,
  unreadAdvice,
];
