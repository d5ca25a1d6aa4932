import { expect, it } from 'vitest';
import { readHookFile } from '../../../../src/core/configuration/hook-file';
import { accepted, completionsAt } from '../../../../src/core/editing/language/completion';
import { hoverAt } from '../../../../src/core/editing/language/hover';
import { scriptLinks } from '../../../../src/core/editing/language/lenses';
import { EVENT_NAMES } from '../../../../src/core/spec/events';
import { tryRegex } from '../../../../src/node/regex';
import { PLACES, PROJECT } from '../../../support/hook-files';

const SETTINGS = { path: `${PROJECT}/.claude/settings.json`, scope: 'project', format: 'settings' };
const NO_SCHEMA = { path: '/home/dev/config/settings.json', scope: 'user', format: 'settings' };
const SKILL = { path: `${PROJECT}/.claude/skills/s/SKILL.md`, scope: 'skill', format: 'frontmatter' };
const names = { mcpServers: ['github'], agents: ['reviewer'], skills: [] };
const around = {
  project: PROJECT,
  names,
  scripts: () => [{ variable: 'CLAUDE_PROJECT_DIR', path: '.claude/hooks/a.sh' }],
};

/** `‸` marks the cursor. */
const read = (source, marked) => [readHookFile(source, { text: marked.replace('‸', '') }), marked.indexOf('‸')];
const labels = (source, marked) => completionsAt(...read(source, marked), around).map(({ label }) => label);

function accept(source, marked, label) {
  const [file, offset] = read(source, marked);
  return accepted(
    file.text,
    completionsAt(file, offset, around).find(item => item.label === label),
  );
}

const json = (event, group) => `{"hooks": {"${event}": [{${group}}]}}`;
const handler = fields => json('PreToolUse', `"matcher": "Edit", "hooks": [{${fields}}]`);
const yaml = text => `---\nname: s\n${text}\n---\nBody\n`;
const yamlHandler = text =>
  yaml(`hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n${text}`);

it.for([
  ['a matcher', json('PreToolUse', '"matcher": "Ba‸"'), 'Bash', '"matcher": "Bash"'],
  ['after a bar', json('PreToolUse', '"matcher": "Edit|W‸"'), 'Write', '"Edit|Write"'],
  ['before any quote', json('SessionStart', '"matcher": ‸'), 'compact', '"matcher": "compact"}'],
  ['an open string', '{"hooks": {"SubagentStop": [{"matcher": "re‸\n', 'reviewer', '"reviewer"\n'],
  ['the middle of a name', json('PreToolUse', '"matcher": "Edit|Wr‸ite|Read"'), 'Write', '"Edit|Write|Read"'],
  [
    'the middle of a word',
    handler('"type": "command", "command": "sh a‸b; ls"'),
    '.claude/hooks/a.sh',
    '/a.sh\\"; ls"',
  ],
  ['a list', handler('"type": "command", "args": ‸'), 'New list', '"args": [\n\t""\n]'],
  ['a number', handler('"type": "command", "timeout": ‸'), 'Number of seconds', '"timeout": 30}'],
  ['a type, with what it needs', handler('"type": "‸"'), 'prompt', '{"type": "prompt",\n"prompt": ""}'],
  ['a key after a missing comma', handler('"type": "http"\n"ti‸"'), 'timeout', '"http",\n"timeout": 30}'],
  ['a misspelt key', handler('"type": "command", "com‸and": "a"'), 'command', '"command": "a"}'],
  ['`hooks`, with a line for its events', '{\n‸\n}', 'hooks', '"hooks": {\n\t\n}'],
  ['an event between braces', '{"hooks": {‸}}', 'Stop', '{"hooks": {\n\t"Stop": [\n\t\t{'],
  ['an MCP server', json('PreToolUse', '"matcher": "mcp‸"'), 'mcp__github__.*', '"mcp__github__.*"'],
  ['the server of an MCP hook', handler('"type": "mcp_tool", "server": "‸"'), 'github', '"server": "github"'],
  ["a rule for the matcher's tool", handler('"type": "command", "if": "‸"'), 'Edit(*.ts)', '"if": "Edit(*.ts)"'],
  [
    'a script',
    handler('"type": "command", "command": "bash a‸"'),
    '.claude/hooks/a.sh',
    '"bash \\"${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh\\""',
  ],
  [
    'a placeholder in exec form',
    handler('"type": "command", "args": ["$‸"]'),
    '$CLAUDE_PROJECT_DIR',
    '["${CLAUDE_PROJECT_DIR}"]',
  ],
])('completes %s in JSON', ([, marked, label, result]) => {
  expect(accept(SETTINGS, marked, label)).toContain(result);
});

it.for(['"command": "‸npm test"', '"if": "‸Bash(ls)"', '"timeout": 3‸0', '"statusMessage": "a‸"', '/* ‸ */'])(
  'offers nothing that would erase %s',
  field => expect(labels(SETTINGS, handler(`"type": "command", ${field}`))).toEqual([]),
);

it('leaves the closing quote alone, so the cursor stays in the value', () => {
  const [file, offset] = read(SETTINGS, json('PreToolUse', '"matcher": "Ba‸"'));
  expect(completionsAt(file, offset, around)[0].span).toEqual({ start: offset - 2, end: offset });
});

it("offers the fields of a handler's type, and the types that the event takes", () => {
  const offered = labels(SETTINGS, handler('"type": "http", ‸'));
  expect([offered.includes('headers'), offered.includes('command')]).toEqual([true, false]);
  expect(labels(SETTINGS, json('SessionStart', '"hooks": [{"type": ‸}]'))).toEqual(['command', 'mcp_tool']);
});

it.for(EVENT_NAMES)('inserts a skeleton of %s that loads', event => {
  const results = [
    [NO_SCHEMA, '{"hooks": {\n"Pre‸"\n"Later": []}}'],
    [SKILL, yaml('hooks:\n  P‸')],
    [SKILL, yaml('hooks:\n  ‸').replaceAll('\n', '\r\n')],
  ].map(([source, marked]) => readHookFile(source, { text: accept(source, marked, event) }));
  expect(results.map(file => file.sites.map(({ hook }) => [hook.event, hook.dropped]))).toEqual(
    Array(3).fill([[event, undefined]]),
  );
});

it.for([
  ['a group', yaml('hooks:\n  Stop:\n    ‸'), 'hooks', "    - hooks:\n        - type: command\n          command: ''"],
  [
    'a handler',
    yamlHandler('          command: a\n        - ‸'),
    'type: prompt',
    "        - type: prompt\n          prompt: ''",
  ],
  ['a field', yamlHandler('          ti‸'), 'timeout', '\n          timeout: 30\n'],
  ['a fixed value', yamlHandler('          onFailure: b‸'), 'block', 'onFailure: block\n'],
  [
    'a script',
    yamlHandler('          command: ‸'),
    '.claude/hooks/a.sh',
    `command: '"\${CLAUDE_PROJECT_DIR}"/.claude/hooks/a.sh'\n`,
  ],
  ['the middle of a name', yaml('hooks:\n  PreToolUse:\n  - matcher: Wr‸ite|Read # a'), 'Write', ': Write|Read # a'],
  ['a first word', yamlHandler('          command: a‸b -v # c'), '.claude/hooks/a.sh', `/a.sh -v' # c`],
  [
    'an argument',
    yamlHandler('          command: sh\n          args:\n            - a‸'),
    '.claude/hooks/a.sh',
    "- '${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh'\n",
  ],
  ['a matcher', yaml('hooks:\n  PreToolUse:\n  - matcher: "Edit|‸"'), 'Write', '"Edit|Write"'],
])('completes %s in frontmatter', ([, marked, label, result]) => {
  expect(accept(SKILL, marked, label)).toContain(result);
});

it("offers the fields of the handler's type that it does not have yet", () => {
  const offered = labels(SKILL, yamlHandler('          ‸\n          command: a'));
  expect(offered).toEqual(expect.arrayContaining(['args', 'if', 'once']));
  for (const absent of ['command', 'type', 'url']) expect(offered).not.toContain(absent);
});

it('offers nothing in the body or under other keys', () => {
  expect(labels(SKILL, `${yaml('hooks:')}‸`)).toEqual([]);
  expect(labels(SKILL, yaml('metadata:\n  ‸'))).toEqual([]);
});

it.for([
  [SKILL, yaml('hooks:\n  St‸op: []'), /finish its turn\. It can block[^]*stop_hook_active/],
  [SETTINGS, json('PreToolUse', '"matcher": "Note‸book.*", "hooks": []'), /^Matches NotebookEdit\.$/],
  [SETTINGS, handler('"type": "command", "command": "a", "timeout": 9‸0'), /^1 minute 30 seconds\./],
])('explains what is under the pointer', ([source, marked, text]) => {
  expect(hoverAt(...read(source, marked), names, tryRegex, []).text).toMatch(text);
});

it.for([
  ['PreToolUse', 'ba‸sh', /^Matches no tool/],
  ['PreToolUse', 'Ba‸sh(', /not a valid regular expression/],
  ['Stop', 'Ba‸sh', /ignores matchers/],
])('leaves what is wrong with the %s matcher %s to a finding under the pointer', ([event, matcher, text]) => {
  const [file, offset] = read(SETTINGS, json(event, `"matcher": "${matcher}", "hooks": []`));
  const hoverWith = flagged => hoverAt(file, offset, names, tryRegex, [flagged]);
  expect(hoverWith({ start: offset, end: offset + 1 })).toBeUndefined();
  expect(hoverWith({ start: 0, end: offset }).text).toMatch(text);
});

it('still says what a matcher with a finding does match', () => {
  const [file, offset] = read(SETTINGS, json('PreToolUse', '"matcher": "Edit|ba‸sh", "hooks": []'));
  expect(hoverAt(file, offset, names, tryRegex, [{ start: offset, end: offset + 1 }]).text).toMatch(/^Matches Edit/);
});

it('links a script path to the script', () => {
  const [file] = read(SETTINGS, handler('"type": "command", "command": "bash \\"$CLAUDE_PROJECT_DIR/a b.sh\\" x"'));
  const [{ span, path }] = scriptLinks(file, PLACES);
  expect([file.text.slice(span.start, span.end), path]).toEqual([
    '\\"$CLAUDE_PROJECT_DIR/a b.sh\\"',
    `${PROJECT}/a b.sh`,
  ]);
});

const SCRIPT = '${CLAUDE_PROJECT_DIR}/.claude/hooks/a.sh';
const inHandler = line => yamlHandler(`          command: sh\n          ${line}`);
const inList = line => yaml(`hooks:\n  PreToolUse:\n    - hooks:\n        ${line}`);

it.for(
  [
    [inHandler, 'args: [‸]', '.claude/hooks/a.sh', `args: ['${SCRIPT}']`],
    [inHandler, 'args: [-e, a‸, b] # c', '.claude/hooks/a.sh', `args: [-e, '${SCRIPT}', b] # c`],
    [inHandler, 'args: ["$‸]', '.claude/hooks/a.sh', `args: ["${SCRIPT}"]`],
    [
      inHandler,
      'args: [\n            a‸\n          ]',
      '.claude/hooks/a.sh',
      `args: [\n            '${SCRIPT}'\n          ]`,
    ],
    [inHandler, 'if: "Ba‸', 'Bash(git *)', 'if: "Bash(git *)"'],
    [inHandler, 'if: Bash(g‸)', 'Bash(git *)', 'if: Bash(git *)'],
    [inHandler, 'async: t‸', 'true', 'async: true'],
    [inHandler, 'timeot‸: 5', 'timeout', 'timeout: 5'],
    [inHandler, 'ar‸', 'args', "args:\n            - ''"],
    [inList, '- {‸}', 'type: prompt', "- {type: prompt, prompt: ''}"],
    [inList, '- { type: h‸ }', 'http', "- { type: http, url: 'http://localhost:8080/hook' }"],
    [inList, '- { type: command, ti‸, command: a }', 'timeout', '- { type: command, timeout: 30, command: a }'],
    [
      inList,
      '- { type: command, command: sh a‸ }',
      '.claude/hooks/a.sh',
      `- { type: command, command: 'sh "${SCRIPT}"' }`,
    ],
    [inList, '- ty‸', 'type: command', "- type: command\n          command: ''"],
    [yaml, 'hooks:\n  Stop: [‸]', 'Matcher group', "hooks:\n  Stop: [{ hooks: [{ type: command, command: '' }] }]"],
    [yaml, 'hooks: { Sto‸ }', 'Stop', "hooks: { Stop: [{ hooks: [{ type: command, command: '' }] }] }"],
    [
      yaml,
      'hooks:\n  PreToolUse: [{ matcher: Edit|W‸, hooks: [] }]',
      'Write',
      'hooks:\n  PreToolUse: [{ matcher: Edit|Write, hooks: [] }]',
    ],
    [yaml, 'argument-hint: [file\nhoo‸', 'hooks', 'argument-hint: [file\nhooks:\n  '],
    [
      yaml,
      'hooks:\n  Stop:\n    - ho‸',
      'hooks',
      "hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: ''",
    ],
  ].map(([wrap, ...rest]) => [...rest, wrap]),
)('completes %j in frontmatter', ([typed, label, result, wrap]) => {
  expect(accept(SKILL, wrap(typed), label)).toBe(wrap(result));
  const withCrlf = text => text.replaceAll(/\r?\n/g, '\r\n');
  expect(withCrlf(accept(SKILL, withCrlf(wrap(typed)), label))).toBe(withCrlf(wrap(result)));
});

it("offers modules in a plugin's hooks file, and not in its manifest or in settings", () => {
  const plugin = { path: `${PROJECT}/hooks/hooks.json`, scope: 'plugin', format: 'plugin-hooks' };
  const sources = [plugin, { ...plugin, format: 'plugin-manifest' }, SETTINGS];
  expect(sources.map(source => labels(source, '{ ‸ }').includes('modules'))).toEqual([true, false, false]);
});
