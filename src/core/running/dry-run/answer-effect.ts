import { misfits } from '../../configuration/misfit';
import type { EventSpec } from '../../spec/event-spec';
import type { ModelHandler } from '../../spec/handlers';
import { flag, isObject, own, text, type JsonObject } from '../../spec/shape';
import type { Effect, Permission } from './effect';
import { jsonObjectIn, type JsonOutput } from './read-output';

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

/** The effect of a model's reply to a prompt or an agent hook. */
export function modelEffect(event: EventSpec, handler: ModelHandler, reply: string): Effect {
  const answer = jsonObjectIn(reply.trim().replace(/^```(?:json)?|```$/g, ''));
  if (!answer) return { failure: 'The answer is not a JSON object such as {"ok": false, "reason": "…"}.' };
  const [misfit] = misfits(answer, { ok: flag(), reason: text(), impossible: flag() }, ['ok']);
  if (misfit) return { failure: `The answer is not valid: ${misfit.message}` };

  const isPrompt = handler.type === 'prompt';
  const givesUp = isPrompt && event.loops && answer.impossible;
  if (answer.ok || givesUp || event.exit2 === 'ignored') return {};
  const reason = typeof answer.reason === 'string' ? answer.reason : 'No reason given';
  return {
    objection: {
      from: isPrompt ? handler.prompt : undefined,
      text: isPrompt ? reason : `Agent hook condition was not met: ${reason}`,
      by: 'answer',
    },
    halt: isPrompt && event.promptEndsTurn && !handler.continueOnBlock ? reason : undefined,
  };
}
