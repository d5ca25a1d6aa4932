import { misfits } from '../../configuration/misfit';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { CONTEXT_LIMIT } from '../../spec/outputs';
import { own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import type { Effect, Objection, Permission } from './effect';
import { effectsHeard, hasFields } from './effects-heard';

export interface Decision {
  /** The action that the event guards would not happen. */
  blocked: boolean;
  /** Claude's turn would end. */
  halted: boolean;
  permission: Permission | null;
  toClaude: string[];
  toUser: string[];
  updatedInput: JsonObject | null;
  /** Other outputs that would take effect. */
  outputs: JsonObject;
  /** The objections that count. */
  objections: Objection[];
}

const PRECEDENCE: Permission[] = ['deny', 'defer', 'ask', 'allow'];
const PREVIEW_LENGTH = 2000;
/** Leads what a hook in the background tells Claude. */
export const LATER = 'On a later turn: ';

/** What Claude Code does with the effects of all hooks, given in the order in which it hears them. */
export function combine(event: EventSpec, payload: JsonObject, effects: Effect[]): Decision {
  const { guard } = event;
  const heard = effectsHeard(event, payload, effects);
  const halts = heard.flatMap(effect => effect.halt ?? []);
  const halting = halts.length > 0;
  const contexts = heard.flatMap(({ context }) => (context ? preview(context) : []));

  let objections = heard.flatMap(effect => effect.objection ?? []);
  const rewritten = objections.length > 0 ? undefined : heard.findLast(effect => effect.updatedInput)?.updatedInput;
  const refusal = rewritten && refusedInput(payload, rewritten);
  if (refusal) objections = [refusal];

  const asked = new Set(heard.map(effect => effect.permission));
  if (objections.length > 0) asked.add('deny');
  const decides = event.outputs?.permissionDecision ?? event.outputs?.decision;
  const permission = (decides && PRECEDENCE.find(value => asked.has(value))) ?? null;

  const objected = objections.length > 0;
  const blocked =
    (event.loops ?? guard?.yieldsToHalt)
      ? !halting && (objected || contexts.length > 0)
      : !!guard && (objected || permission === 'defer' || (halting && !!(guard.endsTurn ?? guard.needsAllow)));
  const halted = halting || permission === 'defer' || (blocked && !!guard?.endsTurn);

  // A refused tool call has one error message: the last.
  const messages = (guard && isToolEvent(event) ? objections.slice(-1) : objections).map(({ message }) => message);
  const toClaude =
    event.exit2 === 'claude' || event.exit2 === 'ignored' ? [...messages, ...contexts] : blocked ? [] : contexts;
  const later = effects.flatMap(effect => effect.later ?? []).map(text => LATER + text);
  const outputs = Object.assign({}, ...heard.map(effect => effect.outputs)) as JsonObject;
  const result = JSON.stringify(outputs.updatedToolOutput) as string | undefined;
  const replaced = result ? [`In place of the tool's result: ${result}`] : [];
  const subject = typeof payload.tool_name === 'string' ? `${event.name}:${payload.tool_name}` : event.name;
  const failures = effects.flatMap(({ failure, objection, later }) =>
    failure && !objection && !later && !event.quietFailures ? `${subject} hook error: ${failure}` : [],
  );
  const forUser = new Set([
    ...(event.exit2 === 'nobody' ? [] : messages),
    ...failures,
    ...heard.flatMap(effect => effect.notices ?? []),
    ...halts,
  ]);
  const relayed = hasFields(payload, event.relays?.on) ? forUser : [];
  return {
    blocked,
    halted,
    permission,
    toClaude: halted ? [] : [...replaced, ...toClaude, ...relayed, ...later],
    toUser: event.relays?.instead ? [] : [...forUser],
    updatedInput: (!blocked && rewritten) || null,
    outputs,
    objections,
  };
}

function refusedInput({ tool_name }: JsonObject, input: JsonObject): Objection | undefined {
  const tool = own(TOOL_INPUTS, String(tool_name));
  const [misfit] = tool ? misfits(input, tool.fields, tool.required) : [];
  const lead = '"updatedInput" replaces the whole input, and the tool refuses the result:';
  return misfit && { message: `${lead} ${misfit.message}`, by: 'failure' };
}

function preview(context: string): string {
  return context.length > CONTEXT_LIMIT
    ? `${context.slice(0, PREVIEW_LENGTH)}\n… (the rest is saved to a file, whose path Claude gets)`
    : context;
}
