// What may come of a hook, or of a whole file, that starts to take effect.
import type { Hook, Source } from '../../../configuration/hook';
import { eventNamed } from '../../../spec/events';
import { HARMLESS_SETTINGS } from '../../../spec/settings';
import { isObject, type JsonObject } from '../../../spec/shape';
import { answersIn, decisionsIn, refuses } from '../../code/questions';
import type { Key, ObjectLiteral, Print } from '../../code/reading';
import type { Risk, RuleContext } from '../rule';

const WORDS_AND_WRAPPERS = [
  ...['hookSpecificOutput', 'hookEventName', 'decision', 'continue', 'suppressOutput', 'interrupt'],
  ...['reason', 'permissionDecisionReason', 'stopReason', 'message', 'systemMessage', 'additionalContext'],
];

/** The answer can refuse, ask or say something, and can neither approve a call nor rewrite it. */
export function grantsNothing(answer: ObjectLiteral): boolean {
  const decisions = decisionsIn(answer);
  const decided = decisions.map(({ key }) => key);
  const isHarmless = (key: Key): boolean => {
    if (decided.includes(key)) return true;
    if (!WORDS_AND_WRAPPERS.includes(key.name)) return false;
    if (key.name !== 'hookSpecificOutput' && key.name !== 'decision') return true;
    return !!key.object && !key.object.open && key.object.keys.every(isHarmless);
  };
  return !answer.open && answer.keys.every(isHarmless) && decisions.every(one => refuses(one) || one.text === 'ask');
}

/** For an answer that is printed in a way that the reader does not follow, such as through `grep`. */
const GRANTING_TEXT = /ecision\W+(allow|approve)\b/;

const isUnknownAnswer = ({ stream, form, objects, onSuccess }: Print) =>
  stream === 'stdout' && !onSuccess && form !== 'text' && objects.length === 0;

export function riskOfHook(hook: Hook, { readings }: RuleContext): Risk | undefined {
  const { type = 'command', command, args } = hook.written;
  // A handler with a fault in another field counts too, since a second fix may mend that in the same round.
  if (type !== 'command' || typeof command !== 'string' || (args && !hook.handler)) return 'runs-unread';
  const handler = hook.handler?.type === 'command' ? hook.handler : { type: 'command' as const, command };
  const reading = readings.of(hook, handler);
  if (!answersIn(reading).every(grantsNothing) || GRANTING_TEXT.test(reading.live)) return 'approves';
  if (reading.delegates || reading.acts) return 'runs-unread';
  const mayGrant = eventNamed(hook.event)?.failsClosed ?? !eventNamed(hook.event);
  return mayGrant && reading.prints.some(isUnknownAnswer) ? 'approves' : undefined;
}

const grantsNoPermission = (permissions: unknown) =>
  isObject(permissions) &&
  Object.entries(permissions).every(
    ([key, rules]) => key === 'deny' || key === 'ask' || (Array.isArray(rules) && rules.length === 0),
  );

/** For what stands beside the hooks in a file that Claude Code ignores today. */
export function riskOfSettings(values: JsonObject, { format }: Source): Risk | undefined {
  // A manifest brings its whole plugin along.
  if (format === 'plugin-manifest') return 'enables-settings';
  const isHarmless = ([key, value]: [string, unknown]) =>
    HARMLESS_SETTINGS.includes(key) || !!eventNamed(key) || (key === 'permissions' && grantsNoPermission(value));
  return Object.entries(values).every(isHarmless) ? undefined : 'enables-settings';
}
