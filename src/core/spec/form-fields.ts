import { canFailClosed } from './answers';
import type { EventSpec } from './event-spec';
import { isToolEvent } from './events';
import { HANDLERS, type HandlerType } from './handlers';
import { own, type Shape } from './shape';

export interface FormField {
  name: string;
  shape: Shape;
  required: boolean;
  /** Folded away until asked for. */
  rare: boolean;
}

const USUAL = ['if', 'timeout', 'onFailure', 'input', 'headers', 'allowedEnvVars'];

/** Whether a field of a handler or a group does its job on this event, in a skill or elsewhere. */
export function hasEffect(field: string, event: EventSpec | undefined, inSkill: boolean): boolean {
  const conditional = {
    matcher: !!event?.matcher,
    if: !!event && isToolEvent(event),
    once: inSkill,
    onFailure: !!event && canFailClosed(event),
    continueOnBlock: !!event?.promptEndsTurn,
  };
  return own(conditional, field) ?? true;
}

/** The fields of a handler type that have an effect, or are there already. */
export function formFields(
  type: HandlerType,
  event: EventSpec | undefined,
  inSkill: boolean,
  present: readonly string[],
): FormField[] {
  const { fields, required } = HANDLERS[type];
  return Object.entries(fields)
    .filter(([name]) => hasEffect(name, event, inSkill) || present.includes(name))
    .map(([name, shape]) => ({
      name,
      shape,
      required: required.includes(name),
      rare: !required.includes(name) && !USUAL.includes(name),
    }));
}
