import type { EventSpec } from '../../spec/event-spec';
import { isObject, own, type JsonObject } from '../../spec/shape';
import type { Effect, Permission } from './effect';
import type { JsonOutput } from './read-output';

const NO_REASON = 'Blocked by hook';
const asText = (value: unknown) => (typeof value === 'string' && value ? value : undefined);
const objecting = (message: string | undefined): Effect => ({
  objection: { text: message || NO_REASON, by: 'answer' },
});

/** The effect of a valid JSON answer. */
export function answerEffect(event: EventSpec, answer: JsonOutput): Effect {
  const keeps = (output: NonNullable<EventSpec['discards']>[number]) => !event.discards?.includes(output);
  const known = Object.entries(answer.hookSpecificOutput ?? {}).filter(([name]) => own(event.outputs ?? {}, name));
  const { additionalContext, permissionDecision, permissionDecisionReason, updatedInput, decision, ...outputs } =
    Object.fromEntries(known);
  const reason = asText(permissionDecisionReason) ?? answer.reason;

  const effect: Effect = {
    context: keeps('additionalContext') ? asText(additionalContext) : undefined,
    halt: answer.continue === false && keeps('continue') ? answer.stopReason || 'A hook ended the turn.' : undefined,
    notices: answer.systemMessage && keeps('systemMessage') ? [answer.systemMessage] : [],
    outputs: { ...outputs, ...(answer.terminalSequence && { terminalSequence: answer.terminalSequence }) },
  };
  if (isObject(decision)) return { ...effect, ...permissionAnswer(decision) };
  const turnsDown = outputs.action === 'decline' || outputs.action === 'cancel';
  if (permissionDecision === 'deny' || turnsDown) return { ...effect, ...objecting(reason) };
  if (answer.decision === 'block' && event.decision) return { ...effect, ...objecting(answer.reason) };
  if (!event.outputs?.permissionDecision) return effect;

  const permission = (permissionDecision ?? (answer.decision === 'approve' ? 'allow' : undefined)) as
    Permission | undefined;
  if (event.guard?.needsAllow && ((permission ?? 'allow') !== 'allow' || updatedInput))
    return { ...effect, ...objecting(reason) };
  const notices = [...(effect.notices ?? []), ...(permission === 'ask' && reason ? [reason] : [])];
  return { ...effect, permission, notices, updatedInput: isObject(updatedInput) ? updatedInput : undefined };
}

function permissionAnswer({ behavior, message, interrupt, updatedInput, updatedPermissions }: JsonObject): Effect {
  if (behavior === 'deny') {
    const reason = asText(message) ?? 'Permission denied by hook';
    return { ...objecting(reason), halt: interrupt === true ? reason : undefined };
  }
  return {
    permission: 'allow',
    updatedInput: isObject(updatedInput) ? updatedInput : undefined,
    outputs: updatedPermissions ? { updatedPermissions } : {},
  };
}
