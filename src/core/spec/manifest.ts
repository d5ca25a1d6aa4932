import {
  anyOf,
  closed,
  filled,
  flag,
  isObject,
  listOf,
  mapOf,
  matching,
  number,
  object,
  oneOf,
  optionValue,
  positive,
  record,
  sameFor,
  tagged,
  text,
  texts,
  where,
  type Fields,
  type JsonObject,
  type Shape,
} from './shape';

const path = matching(/^\.\//, 'a path that starts with "./"');
const jsonPath = matching(/^\.\/.*\.json$/, 'the path of a .json file, starting with "./"');
const oneOrMore = (...shapes: Shape[]): Shape => anyOf(...shapes, listOf(anyOf(...shapes)));

const command = where(
  record({ source: path, ...sameFor('content description argumentHint model', text()), allowedTools: texts() }),
  'an object with either "source" or "content"',
  ({ source, content }: JsonObject) => !source !== !content,
);

const anyServer = { timeout: positive, alwaysLoad: flag() };
const localServer = record({ ...anyServer, command: filled, args: texts(), env: mapOf(text()) }, ['command']);
const remoteFields = { ...anyServer, url: text(), headers: mapOf(text()), headersHelper: text() };
const oauth = record({
  clientId: text(),
  callbackPort: positive,
  authServerMetadataUrl: matching(/^https:\/\/./, 'an https:// URL'),
  scopes: filled,
});
const typedServer = tagged('type', {
  stdio: localServer,
  ...sameFor('http sse streamable-http', record({ ...remoteFields, oauth }, ['url'])),
  ws: record(remoteFields, ['url']),
  sdk: record({ ...anyServer, name: text() }, ['name']),
  ...sameFor('sse-ide ws-ide claudeai-proxy', record({}, ['url'])),
});
const server: Shape = {
  type: 'object',
  // Only a command needs no type. An address without one lacks the type, and not a command.
  variant: value =>
    isObject(value) && !('type' in value) && ('command' in value || !('url' in value)) ? localServer : typedServer,
};

const languageServer = closed(
  {
    command: matching(/^(\/|[^ ]+$)/, 'a program alone, with its arguments in "args"'),
    extensionToLanguage: where(
      mapOf(filled),
      'an object with a language for each extension, such as ".go"',
      (map: JsonObject) => Object.keys(map).length > 0 && Object.keys(map).every(name => /^\../.test(name)),
    ),
    args: listOf(filled),
    transport: oneOf(['stdio', 'socket']),
    env: mapOf(text()),
    workspaceFolder: text(),
    maxRestarts: { type: 'integer', minimum: 0 },
    ...sameFor('initializationOptions settings', {}),
    ...sameFor('startupTimeout shutdownTimeout requestTimeout', positive),
    ...sameFor('restartOnCrash diagnostics', flag()),
  },
  ['command', 'extensionToLanguage'],
);

const offersOneChoice = ({ options, type, multiple, sensitive, required, default: usual }: JsonObject) =>
  !Array.isArray(options) ||
  (type === 'string' && !multiple && !sensitive && (usual === undefined ? !!required : options.includes(usual)));
const option = where(
  closed(
    {
      type: oneOf(['string', 'number', 'boolean', 'directory', 'file']),
      ...sameFor('title description', text()),
      ...sameFor('required multiple sensitive', flag()),
      ...sameFor('min max', number()),
      default: optionValue,
      options: where(listOf(filled), 'a list of one or more strings', (list: unknown[]) => list.length > 0),
    },
    ['type', 'title', 'description'],
  ),
  'an option that, if it has "options", is one plain string, either required or with one of them as its default',
  offersOneChoice,
);

const monitor = closed(
  {
    ...sameFor('name command description', filled),
    when: matching(/^(always$|on-skill-invoke:.)/, '"always" or "on-skill-invoke:" and a skill'),
  },
  ['name', 'command', 'description'],
);
const experimental = { ...sameFor('outputStyles themes', oneOrMore(path)), monitors: anyOf(jsonPath, listOf(monitor)) };

const pluginName = matching(/^[a-z\d][\w.-]*$/i, 'a name of letters, digits, ".", "_" and "-"');
const dependency = anyOf(
  matching(/^[a-z\d][\w.-]*(@[a-z\d][\w.-]*)?(@\^[^@]*)?$/i, 'a plugin, as "name" or "name@marketplace"'),
  record({ name: pluginName, marketplace: pluginName }, ['name']),
);

/**
 * The keys of a plugin's manifest for which a value of another shape makes Claude Code load none of the plugin. It
 * tolerates bad values in the others, such as `author`, and paths that lead nowhere. `npm run sweep` tells which.
 */
export const STRICT_MANIFEST: Fields = {
  ...experimental,
  name: matching(/^[^ ]+$/, 'a name without spaces'),
  version: text(),
  defaultEnabled: flag(),
  dependencies: listOf(dependency),
  hooks: oneOrMore(jsonPath, object()),
  commands: anyOf(path, listOf(path), mapOf(command)),
  agents: oneOrMore(
    matching(
      /^\.\/.*\.md$/,
      'an .md file whose path starts with "./" (list each agent, or leave the key out to load all of agents/)',
    ),
  ),
  skills: oneOrMore(matching(/^\.(\/|$)/, 'a path that starts with "./"')),
  workflows: oneOrMore(path),
  types: matching(/^\.\/.*\.d\.ts$/, 'the path of a .d.ts file, starting with "./"'),
  mcpServers: oneOrMore(
    matching(/^\.\/.*\.json$|^(\.\/|\w+:).*\.(mcpb|dxt)$/, 'the path of a .json or .mcpb file, starting with "./"'),
    mapOf(server),
  ),
  lspServers: oneOrMore(jsonPath, mapOf(languageServer)),
  userConfig: where(
    mapOf(option),
    'an object whose keys have only letters, digits and "_", and no digit first',
    (map: JsonObject) => Object.keys(map).every(name => /^[a-z_]\w*$/i.test(name)),
  ),
  channels: listOf(closed({ server: filled, displayName: text(), userConfig: mapOf(option) }, ['server'])),
  settings: object(),
  // One that is no object is passed over.
  experimental: { properties: { ...experimental, evals: oneOrMore(text()) } },
};

/** A plugin that no marketplace names is known by the name in its manifest. */
export const STRICT_OUTSIDE_MARKETPLACES: Fields = {
  ...STRICT_MANIFEST,
  name: matching(/^[^ /:]+$/, 'a name without spaces, slashes or colons'),
};
