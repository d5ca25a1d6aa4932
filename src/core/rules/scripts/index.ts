import type { Rule } from '../rule';
import { asyncGuard } from './async-guard';
import { guardExits1 } from './guard-exits-1';
import { hookEventName } from './hook-event-name';
import { ignoredExit2 } from './ignored-exit-2';
import { misplacedOutput } from './misplaced-output';
import { stopLoop } from './stop-loop';
import { unknownPayloadField } from './unknown-payload-field';

export const SCRIPT_RULES: Rule[] = [
  asyncGuard,
  guardExits1,
  hookEventName,
  ignoredExit2,
  misplacedOutput,
  stopLoop,
  unknownPayloadField,
];
