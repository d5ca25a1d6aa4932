import type { EventSpec } from '../../spec/event-spec';
import { NO_VERDICT } from '../../spec/events/tool-calls';
import type { JsonObject } from '../../spec/shape';
import type { Effect } from './effect';

export const hasFields = (payload: JsonObject, fields: JsonObject | undefined): boolean =>
  !!fields && Object.entries(fields).every(([field, value]) => payload[field] === value);

/** Whether the hooks' places in the files settle a conflict, and not which of them finishes first. */
export const hearsInFileOrder = (event: EventSpec): boolean => event.stdout === 'path' || !!event.outputs?.action;

/** The effects that Claude Code acts on, where it does not take them all. */
export function effectsHeard(event: EventSpec, payload: JsonObject, effects: Effect[]): Effect[] {
  if (hasFields(payload, event.guard?.unless)) return effects.map(effect => ({ ...effect, objection: undefined }));
  if (event.outputs?.action) return withOneReply(payload, effects);
  if (event.outputs?.retry) return withOneRetry(payload, effects);
  const naming = effects.find(effect => effect.namesFolder);
  if (naming) return [naming];
  if (!event.outputs?.decision) return effects;
  // A permission dialog takes the first answer.
  const answers = effects.filter(effect => effect.objection ?? effect.permission);
  return effects.filter(effect => !answers.slice(1).includes(effect));
}

/** An MCP server gets one reply: a decline if any hook declines, and otherwise the last. */
function withOneReply(payload: JsonObject, effects: Effect[]): Effect[] {
  const replies = effects.filter(({ outputs }) => outputs?.action ?? outputs?.content);
  const declined = effects.find(({ objection, outputs }) => objection && outputs?.action !== 'cancel');
  const last = declined ?? replies.findLast(({ outputs }) => outputs?.action);
  const repeatsPerson = !!payload.action && last?.outputs?.action === payload.action && !last.outputs.content;
  return effects.filter(effect => !replies.includes(effect) || (effect === last && !repeatsPerson));
}

/** One hook's yes is enough. */
function withOneRetry({ reason }: JsonObject, effects: Effect[]): Effect[] {
  const granting = String(reason).startsWith(NO_VERDICT) ? undefined : effects.find(({ outputs }) => outputs?.retry);
  return effects.map(effect => {
    if (effect === granting) return { ...effect, context: 'The refused call may be tried once more.' };
    const others = Object.entries(effect.outputs ?? {}).filter(([name]) => name !== 'retry');
    return { ...effect, outputs: Object.fromEntries(others) };
  });
}
