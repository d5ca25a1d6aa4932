import { sent, type EventSpec, type PayloadField } from './event-spec';
import { object, oneOf, text } from './shape';

type PayloadFields = Record<string, PayloadField>;

const session: PayloadFields = {
  session_id: sent(text('Identifies the session.'), '00000000-0000-4000-8000-000000000001'),
  transcript_path: sent(text("The session's transcript."), '<scratch>/transcript.jsonl'),
  cwd: sent(text("Claude's working folder, where the hook runs."), '<project>'),
};
const prompt: PayloadFields = {
  ...session,
  prompt_id: sent(text('Identifies the prompt being worked on.'), '00000000-0000-4000-8000-000000000002'),
};
const mode: PayloadFields = { ...prompt, permission_mode: sent(text('The permission mode.'), 'default') };
const model: PayloadFields = {
  ...prompt,
  effort: sent(object('The reasoning effort.'), { level: 'medium' }),
  model: sent(text('The model in use.'), 'claude-opus-5-6'),
  context_window: sent(object("The size of the model's context."), { context_window_size: 1000000 }),
};
const turn: PayloadFields = { ...mode, ...model };

const CONTEXT_FIELDS: Record<EventSpec['context'], PayloadFields> = { session, prompt, mode, model, turn };

/** Fields that any event may carry, though its sample does not. */
const OCCASIONAL: PayloadFields = {
  ...Object.fromEntries(Object.entries(turn).map(([name, field]) => [name, { ...field, sample: undefined }])),
  agent_id: text('Identifies the subagent, when the event fires inside one.'),
  agent_type: text('The kind of agent, when the event fires inside one.'),
};

/** Every field that the event's payload can have. */
export function payloadFields(event: EventSpec): PayloadFields {
  return {
    ...OCCASIONAL,
    ...CONTEXT_FIELDS[event.context],
    hook_event_name: sent(oneOf([event.name], 'The event.'), event.name),
    ...event.payload,
  };
}
