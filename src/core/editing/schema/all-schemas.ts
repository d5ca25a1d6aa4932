import { ALL_RULES } from '../../checking/rules/all-rules';
import { LEVELS, RULE_CONFIG_VERSION } from '../../checking/rules/rule-config';
import { CASES_VERSION } from '../../running/cases/case-file';
import { CASE_SHAPE } from '../../running/cases/case-shape';
import { MOST_STEPS, STEP_FIELDS, STEP_KINDS } from '../../running/cases/step';
import { EVENT_NAMES, EVENTS, isToolEvent } from '../../spec/events';
import { payloadFields } from '../../spec/payload';
import { PLATFORMS } from '../../spec/platforms';
import type { JsonObject } from '../../spec/shape';
import { TOOL_INPUTS, TOOLS } from '../../spec/tools';
import { guardrailsSchema } from './guardrails-schema';
import { hooksSchema } from './hooks-schema';

/** By file name in dist/schemas. */
export const allSchemas = (): Record<string, JsonObject> => ({
  'settings.json': hooksSchema('settings', false),
  'settings.strict.json': hooksSchema('settings', true),
  'plugin.json': hooksSchema('plugin', false),
  'plugin.strict.json': hooksSchema('plugin', true),
  'payload.json': payloadSchema(),
  'cases.json': casesSchema(),
  'guardrails.json': guardrailsSchema(),
  'config.json': configSchema(),
});

/** Describes .claude/hookwright/config.json. The server reports its faults. */
function configSchema(): JsonObject {
  const rules = ALL_RULES.map(({ id, description, severity }) => [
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
      version: { enum: [1, CASES_VERSION], description: 'The version of this format: 2 with "steps" or "git".' },
      cases: {
        type: 'array',
        items: {
          ...CASE_SHAPE,
          ...closed,
          properties: {
            ...properties,
            expect: { ...properties?.expect, ...closed },
            git: { ...properties?.git, ...closed },
            steps: { ...properties?.steps, minItems: 1, maxItems: MOST_STEPS, items: stepSchema() },
          },
          if: { required: ['steps'] },
          else: { required: ['event'] },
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
            {
              label: 'Case with steps',
              body: { name: '$1', steps: [{ prompt: '$2' }, { stop: 'Done.', expect: { blocked: true } }] },
            },
          ],
        },
      },
    },
  };
}

function stepSchema(): JsonObject {
  const { tool, expect } = STEP_FIELDS;
  return {
    type: 'object',
    additionalProperties: false,
    properties: {
      ...STEP_FIELDS,
      tool: { ...tool, examples: TOOLS },
      expect: { ...expect, additionalProperties: false },
    },
    anyOf: STEP_KINDS.map(kind => ({ required: [kind] })),
    allOf: Object.entries(TOOL_INPUTS).map(([name, { fields, required }]) =>
      when('tool', name, { properties: { input: { properties: fields, required } } }),
    ),
    defaultSnippets: [
      { label: 'Prompt', body: { prompt: '$1' } },
      { label: 'Command', body: { tool: 'Bash', input: { command: '$1' }, result: { stdout: '$2' } } },
      { label: 'Write', body: { tool: 'Write', input: { file_path: '<project>/$1', content: '$2' } } },
      {
        label: 'Edit',
        body: { tool: 'Edit', input: { file_path: '<project>/$1', old_string: '$2', new_string: '$3' } },
      },
      { label: 'Stop', body: { stop: '${1:Done.}', expect: { blocked: true } } },
      { label: 'Event', body: { event: '$1', input: {} } },
    ],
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
