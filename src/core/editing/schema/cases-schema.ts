import { CASES_VERSION } from '../../running/cases/case-file';
import { CASE_SHAPE } from '../../running/cases/case-shape';
import type { JsonObject } from '../../spec/shape';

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
