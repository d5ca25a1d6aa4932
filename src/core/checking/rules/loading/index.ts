import type { Rule } from '../rule';
import { byteOrderMark } from './byte-order-mark';
import { comment } from './comment';
import { couldNotAnalyse } from './could-not-analyse';
import { duplicateHook } from './duplicate-hook';
import { enabledFalse } from './enabled-false';
import { eventOutsideHooks } from './event-outside-hooks';
import { frontmatterFence } from './frontmatter-fence';
import { guardSwitchedOff } from './guard-switched-off';
import { handlerWithoutGroup } from './handler-without-group';
import { hooksDisabled } from './hooks-disabled';
import { ignoredOnFailure } from './ignored-on-failure';
import { invalidHandler } from './invalid-handler';
import { invalidSetting } from './invalid-setting';
import { invalidStructure } from './invalid-structure';
import { misplacedField } from './misplaced-field';
import { onceOutsideSkill } from './once-outside-skill';
import { parkedGuard } from './parked-guard';
import { repeatedKey } from './repeated-key';
import { syntaxError } from './syntax-error';
import { trailingComma } from './trailing-comma';
import { unknownEvent } from './unknown-event';
import { unknownField } from './unknown-field';
import { unreadFile } from './unread-file';
import { unreadableFile } from './unreadable-file';
import { unsupportedHandlerType } from './unsupported-handler-type';
import { urlNotAllowed } from './url-not-allowed';

export const LOADING_RULES: Rule[] = [
  byteOrderMark,
  comment,
  couldNotAnalyse,
  duplicateHook,
  enabledFalse,
  eventOutsideHooks,
  frontmatterFence,
  guardSwitchedOff,
  handlerWithoutGroup,
  hooksDisabled,
  ignoredOnFailure,
  invalidHandler,
  invalidSetting,
  invalidStructure,
  misplacedField,
  onceOutsideSkill,
  parkedGuard,
  repeatedKey,
  syntaxError,
  trailingComma,
  unknownEvent,
  unknownField,
  unreadFile,
  unreadableFile,
  unsupportedHandlerType,
  urlNotAllowed,
];
