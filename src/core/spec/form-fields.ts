import type { EventSpec } from './event-spec';
import { isToolEvent } from './events';
import { HANDLERS, type HandlerType } from './handlers';
import type { Shape } from './shape';

export interface FormField {
  name: string;
  shape: Shape;
  required: boolean;
  /** Folded away until asked for. */
  rare: boolean;
}

const USUAL = ['if', 'timeout', 'onFailure', 'input', 'headers', 'allowedEnvVars'];

/** The fields of a handler type that have an effect on this event, in a skill or elsewhere. */
export function formFields(
  type: HandlerType,
  event: EventSpec | undefined,
  inSkill: boolean,
  present: readonly string[],
): FormField[] {
  const hasEffect: Record<string, boolean | undefined> = {
    if: event && isToolEvent(event),
    once: inSkill,
    onFailure: !event?.ignoresOnFailure && (!!event?.guard || event?.exit2 === 'claude'),
    continueOnBlock: event?.promptEndsTurn === true,
  };
  const { fields, required } = HANDLERS[type];
  return Object.entries(fields)
    .filter(([name]) => !(name in hasEffect) || hasEffect[name] || present.includes(name))
    .map(([name, shape]) => ({
      name,
      shape,
      required: required.includes(name),
      rare: !required.includes(name) && !USUAL.includes(name),
    }));
}
