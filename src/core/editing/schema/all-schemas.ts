import { RULES } from '../../checking/rules/all-rules';
import { LEVELS, RULE_CONFIG_VERSION } from '../../checking/rules/rule-config';
import { CASES_VERSION } from '../../running/cases/case-file';
import { CASE_SHAPE } from '../../running/cases/case-shape';
import { EVENT_NAMES, EVENTS, isToolEvent } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import { PLATFORMS } from '../../spec/platforms';
import type { JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { hooksSchema } from './hooks-schema';

/** By file name in dist/schemas. */
export const allSchemas = (): Record<string, JsonObject> => ({
  'settings.json': hooksSchema('settings', false),
  'settings.strict.json': hooksSchema('settings', true),
  'plugin.json': hooksSchema('plugin', false),
  'plugin.strict.json': hooksSchema('plugin', true),
  'payload.json': payloadSchema(),
  'cases.json': casesSchema(),
  'config.json': configSchema(),
});

/** Describes .claude/hookwright/config.json. The server reports its faults. */
function configSchema(): JsonObject {
  const rules = RULES.map(({ id, description, severity }) => [
    id,
    { markdownDescription: `${description}\n\nBy default: ${severity}.`, examples: LEVELS },
  ]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: "Hookwright's settings for a project",
    properties: {
      version: { description: 'The version of this format.', default: RULE_CONFIG_VERSION },
      platforms: {
        description: "The systems that the project's hooks must work on. By default, this machine's.",
        default: PLATFORMS,
        items: { examples: PLATFORMS },
      },
      rules: {
        description: 'Another severity for a rule, or "off".',
        properties: Object.fromEntries(rules) as JsonObject,
      },
    },
  };
}

export function casesSchema(): JsonObject {
  const { properties } = CASE_SHAPE;
  const closed = { additionalProperties: false };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Saved cases for Claude Code hooks',
    type: 'object',
    required: ['version', 'cases'],
    properties: {
      version: { const: CASES_VERSION, description: 'The version of this format.' },
      cases: {
        type: 'array',
        items: {
          ...CASE_SHAPE,
          ...closed,
          properties: { ...properties, expect: { ...properties?.expect, ...closed } },
          defaultSnippets: [
            {
              label: 'Case',
              body: {
                name: '$1',
                event: 'PreToolUse',
                input: { tool_name: 'Bash', tool_input: { command: '$2' } },
                expect: { blocked: true },
              },
            },
            {
              label: 'Commands to block and to allow',
              body: { name: '$1', event: 'PreToolUse', block: ['$2'], allow: ['$3'] },
            },
          ],
        },
      },
    },
  };
}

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
