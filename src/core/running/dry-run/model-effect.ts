import { misfits } from '../../configuration/misfit';
import type { EventSpec } from '../../spec/event-spec';
import type { ModelHandler } from '../../spec/handlers';
import { flag, text } from '../../spec/shape';
import type { Effect } from './effect';
import { jsonObjectIn } from './read-output';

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
