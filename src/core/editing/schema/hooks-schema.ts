import { describeEvent } from './describe-event';
import { GROUP_FIELDS } from './skeletons';
import { EVENTS } from '../../spec/events';
import { HANDLER_TYPES, HANDLERS, type HandlerType } from '../../spec/handlers';
import { MOD_FIELDS } from '../../spec/mods';
import { HOOK_SETTINGS } from '../../spec/settings';
import { oneOf, type Fields, type JsonObject } from '../../spec/shape';

/** The files that package.json binds a schema to. In any other, the server describes keys as the schema would. */
export const SCHEMA_BINDINGS = {
  settings: [
    '/.claude/settings.json',
    '/.claude/settings.local.json',
    '/managed-settings.json',
    '/managed-settings.d/*.json',
  ],
  plugin: ['/hooks/hooks.json', '/.claude-plugin/plugin.json'],
};

export const hasSchema = (path: string): boolean =>
  Object.values(SCHEMA_BINDINGS)
    .flat()
    .some(pattern =>
      path
        .replaceAll('\\', '/')
        .replace(/(?<=\.d\/)[^/]+(?=\.json$)/, '*')
        .endsWith(pattern),
    );

/** VS Code would put a schema's suggestion in the place of a whole value, wherever in it the cursor is. */
const UNSUGGESTED = { doNotSuggest: true };

/**
 * The schema of a settings file or of a plugin's hooks. The one for the editor only describes, since the server
 * completes and reports every fault. The strict one is for tools that have no server.
 */
export function hooksSchema(kind: keyof typeof SCHEMA_BINDINGS, strict: boolean): JsonObject {
  const only = (keywords: JsonObject) => (strict ? keywords : {});
  const fields = (table: Fields) =>
    Object.fromEntries(
      Object.entries(table).map(([name, shape]) => [
        name,
        strict ? shape : { description: shape.description, ...UNSUGGESTED },
      ]),
    );
  // VS Code would suggest a `const`.
  const isType = (type: HandlerType) => (strict ? { const: type } : { pattern: `^${type}$`, ...UNSUGGESTED });
  const reference = (name: string) => ({ $ref: `#/definitions/${name}` });

  const handler = (types: readonly HandlerType[]) => ({
    ...only({ type: 'object', required: ['type'] }),
    properties: fields({ type: oneOf([...types], 'What the hook does.') }),
    allOf: types.map(type => ({
      if: { properties: { type: isType(type) }, required: ['type'] },
      then: reference(type),
    })),
  });
  const typeSets = new Map(EVENTS.map(({ handlerTypes }) => [handlerTypes.join('-'), handlerTypes]));

  const events = EVENTS.map(event => {
    const { matcher, hooks } = fields(GROUP_FIELDS);
    const group = {
      ...only({ type: 'object', required: ['hooks'] }),
      properties: {
        ...((strict || event.matcher) && { matcher }),
        hooks: { ...hooks, items: reference(event.handlerTypes.join('-')) },
      },
    };
    const schema = {
      ...(strict
        ? { description: `${event.summary}.`, type: 'array' }
        : { markdownDescription: describeEvent(event), ...UNSUGGESTED }),
      items: group,
    };
    return [event.name, schema] as const;
  });

  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: kind === 'settings' ? 'Hooks in Claude Code settings' : 'The hooks of a Claude Code plugin',
    // The server reports these, with what Claude Code does about them.
    ...(strict ? { type: 'object' } : { allowComments: true, allowTrailingCommas: true }),
    properties: {
      hooks: {
        description: 'What to run on each event.',
        ...(!strict && UNSUGGESTED),
        ...only({ type: kind === 'settings' ? 'object' : ['object', 'string', 'array'], additionalProperties: false }),
        properties: Object.fromEntries(events),
      },
      ...fields(kind === 'settings' ? HOOK_SETTINGS : MOD_FIELDS),
    },
    definitions: Object.fromEntries([
      ...[...typeSets].map(([name, types]) => [name, handler(types)] as const),
      ...HANDLER_TYPES.map(
        type =>
          [
            type,
            { properties: fields(HANDLERS[type].fields), ...only({ required: HANDLERS[type].required }) },
          ] as const,
      ),
    ]),
  };
}
