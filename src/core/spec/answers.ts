// What works on each event. Advice, fixes and starter scripts all go by this.
import type { EventSpec } from './event-spec';
import { isTopLevelOutput } from './outputs';
import { own, type JsonObject } from './shape';

/** Whether a field of an answer, at its right level, does there what its name says. */
export function honours(event: EventSpec, field: string): boolean {
  if (event.discards?.some(discarded => discarded === field)) return false;
  if (field === 'updatedInput' && event.guard?.needsAllow) return false;
  if (own(event.outputs ?? {}, field)) return true;
  return field === 'decision' || field === 'reason' ? !!event.decision : isTopLevelOutput(field);
}

export const exit2Blocks = ({ guard, exit2 }: EventSpec): boolean => !!guard && exit2 !== 'ignored';

/** Whether anyone reads the stderr of exit 2. */
export const exit2IsRead = ({ exit2 }: EventSpec): boolean => exit2 === 'claude' || exit2 === 'user';

/** Whether a hook that crashes or times out can be made to block, with `"onFailure": "block"`. */
export const canFailClosed = (event: EventSpec): boolean =>
  !event.ignoresOnFailure && (!!event.guard || event.exit2 === 'claude');

const specific = (event: EventSpec, outputs: JsonObject): JsonObject => ({
  hookSpecificOutput: { hookEventName: event.name, ...outputs },
});

/** The answer that gives Claude a text and changes nothing else. Where a block loops, so does any such text. */
export const answerToClaude = (event: EventSpec, text: string): JsonObject | undefined =>
  honours(event, 'additionalContext') && !event.loops ? specific(event, { additionalContext: text }) : undefined;

/** The answer that shows the user a text and changes nothing else. */
export const answerToUser = (event: EventSpec, text: string): JsonObject | undefined =>
  honours(event, 'systemMessage') && !event.relays?.instead ? { systemMessage: text } : undefined;

/** The answer that blocks, or that objects where it is too late to block. */
export function objectingAnswer(event: EventSpec, reason: string): JsonObject | undefined {
  const { permissionDecision, decision, action } = event.outputs ?? {};
  if (permissionDecision) return specific(event, { permissionDecision: 'deny', permissionDecisionReason: reason });
  if (decision) return specific(event, { decision: { behavior: 'deny', message: reason } });
  if (action) return specific(event, { action: 'decline' });
  return event.decision ? { decision: 'block', reason } : undefined;
}
