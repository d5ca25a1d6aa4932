import { EVENT_NAMES, EVENTS, isToolEvent } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import type { JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';

const when = (field: string, value: string, then: JsonObject) => ({
  if: { properties: { [field]: { const: value } }, required: [field] },
  then,
});

/** The schema of a hook's input. `hook_event_name` selects the event's own fields. */
export function payloadSchema(): JsonObject {
  const tools = Object.entries(TOOL_INPUTS).map(([tool, { fields, required }]) =>
    when('tool_name', tool, { properties: { tool_input: { properties: fields, required } } }),
  );
  const events = EVENTS.map(event => {
    const fields = Object.entries(payloadFields(event));
    const properties = fields.map(([name, field]) => [
      name,
      { type: field.type, enum: field.enum, description: field.description },
    ]);
    return when('hook_event_name', event.name, {
      properties: Object.fromEntries(properties),
      allOf: isToolEvent(event) ? [{ $ref: '#/definitions/toolInput' }] : undefined,
    });
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'The input of a Claude Code hook',
    type: 'object',
    required: ['hook_event_name'],
    properties: { hook_event_name: { enum: EVENT_NAMES } },
    allOf: events,
    definitions: { toolInput: { allOf: tools } },
  };
}
