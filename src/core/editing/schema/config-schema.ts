import { RULES } from '../../checking/rules/all-rules';
import { LEVELS, RULE_CONFIG_VERSION } from '../../checking/rules/rule-config';
import { PLATFORMS } from '../../spec/platforms';
import type { JsonObject } from '../../spec/shape';

/** Describes .claude/hookwright/config.json. The server reports its faults. */
export function configSchema(): JsonObject {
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
