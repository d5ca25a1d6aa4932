import { misfits } from '../../configuration/misfit';
import { distinctBy } from '../../group-by';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { NO_VERDICT } from '../../spec/events/tool-calls';
import { CONTEXT_LIMIT } from '../../spec/outputs';
import { own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { withoutMiddle, worded, type Effect, type Message, type Objection, type Permission } from './effect';

export interface Combined {
  /** The action that the event guards would not happen. */
  blocked: boolean;
  /** Claude's turn would end. */
  halted: boolean;
  permission: Permission | null;
  /** What Claude reads. */
  messages: Message[];
  /** The same in words, to be shown. */
  toClaude: string[];
  toUser: string[];
  /** The reasons of other guards, which Claude would have read had they finished last. */
  overtaken?: string[];
  updatedInput: JsonObject | null;
  /** Other outputs that would take effect. */
  outputs: JsonObject;
  /** The objections that count. */
  objections: Objection[];
}

const PRECEDENCE: Permission[] = ['deny', 'defer', 'ask', 'allow'];
const PREVIEW_LENGTH = 2000;

/** What Claude Code does with the effects of all hooks, given in the order in which it hears them. */
export function combine(event: EventSpec, payload: JsonObject, effects: Effect[]): Combined {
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
  const reported = guard && isToolEvent(event) ? objections.slice(-1) : objections;
  const errors = reported.map(objection => ({ ...objection, text: withoutMiddle(objection.text) }));
  const readsErrors = event.exit2 === 'claude' || event.exit2 === 'ignored';
  const outputs = Object.assign({}, ...heard.map(effect => effect.outputs)) as JsonObject;
  const result = JSON.stringify(outputs.updatedToolOutput) as string | undefined;
  const opening = outputs.initialUserMessage;
  const subject = typeof payload.tool_name === 'string' ? `${event.name}:${payload.tool_name}` : event.name;
  const failures = effects.flatMap(({ failure, objection, later }) =>
    failure && !objection && !later && !event.quietFailures ? `${subject} hook error: ${failure}` : [],
  );
  const notices = [...failures, ...heard.flatMap(effect => effect.notices ?? []), ...halts].map(asMessage);
  const forUser = withoutRepeats([...(event.exit2 === 'nobody' ? [] : errors), ...notices]);
  const forClaude = [
    ...(result ? [asMessage(`In place of the tool's result: ${result}`)] : []),
    ...(typeof opening === 'string' && opening ? [asMessage(`As the first prompt, under claude -p: ${opening}`)] : []),
    ...(readsErrors ? errors : []),
    ...(readsErrors || !blocked ? contexts.map(asMessage) : []),
    ...(hasFields(payload, event.relays?.on) ? forUser : []),
    ...effects.flatMap(effect => effect.later ?? []).map(text => ({ ...asMessage(text), later: true })),
  ];
  const messages = halted ? [] : forClaude;
  const overtaken = objections.filter(objection => !reported.includes(objection)).map(worded);
  return {
    blocked,
    halted,
    permission,
    messages,
    toClaude: messages.map(worded),
    toUser: event.relays?.instead ? [] : forUser.map(worded),
    ...(readsErrors && !halted && overtaken.length > 0 && { overtaken }),
    updatedInput: (!blocked && rewritten) || null,
    outputs,
    objections,
  };
}

const asMessage = (text: string): Message => ({ text: withoutMiddle(text) });

const withoutRepeats = (messages: Message[]) => distinctBy(messages, worded);

function refusedInput({ tool_name }: JsonObject, input: JsonObject): Objection | undefined {
  const tool = own(TOOL_INPUTS, String(tool_name));
  const [misfit] = tool ? misfits(input, tool.fields, tool.required) : [];
  const lead = '"updatedInput" replaces the whole input, and the tool refuses the result:';
  return misfit && { text: `${lead} ${misfit.message}`, by: 'failure' };
}

function preview(context: string): string {
  return context.length > CONTEXT_LIMIT
    ? `${context.slice(0, PREVIEW_LENGTH)}\n… (the rest is saved to a file, whose path Claude gets)`
    : context;
}

const hasFields = (payload: JsonObject, fields: JsonObject | undefined): boolean =>
  !!fields && Object.entries(fields).every(([field, value]) => payload[field] === value);

/** Whether the hooks' places in the files settle a conflict, and not which of them finishes first. */
export const hearsInFileOrder = (event: EventSpec): boolean => event.stdout === 'path' || !!event.outputs?.action;

/** The effects that Claude Code acts on, where it does not take them all. */
function effectsHeard(event: EventSpec, payload: JsonObject, effects: Effect[]): Effect[] {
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
