import { expect, it } from 'vitest';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import { readHookFile } from '../../../../src/core/configuration/hook-file';
import { accepted, completionsAt, withDefaults } from '../../../../src/core/editing/language/completion';
import { allSchemas } from '../../../../src/core/editing/schema/all-schemas';
import { PROJECT } from '../../../support/hook-files';

const SETTINGS = { path: `${PROJECT}/.claude/settings.json`, scope: 'project', format: 'settings' };
const SKILL = { path: `${PROJECT}/.claude/skills/s/SKILL.md`, scope: 'skill', format: 'frontmatter' };
const around = {
  project: PROJECT,
  names: { mcpServers: ['github'], agents: [], skills: [] },
  scripts: () => [{ variable: 'CLAUDE_PROJECT_DIR', path: "bin/it's: #1.sh" }],
};

const handlers = [
  { type: 'command', command: 'sh "a b"\\c', if: 'Edit(*.ts)', timeout: 5, async: true, note: 'x' },
  { type: 'command', command: 'node', args: ['a'] },
  { type: 'http', url: 'http://localhost/a', headers: { A: 'b' } },
  { type: 'mcp_tool', server: 'a', tool: 'b' },
  { type: 'prompt', prompt: 'Safe?' },
];
const hooks = { PreToolUse: [{ matcher: 'Edit|Write', hooks: handlers }], Stop: [{ hooks: [] }], Setup: [] };
const ONE_LINE = JSON.stringify({ disableAllHooks: false, hooks });
const SPREAD = JSON.stringify({ hooks: { Stop: [{ hooks: [handlers[1]] }] } }, null, '\t').replaceAll('\n', '\r\n');
const FRONTMATTER = `---
name: s
hooks:
${'    '}
  PreToolUse:
    - matcher: Edit|Read # why
      hooks:
        - type: command
          command: sh a
            b
${'            '}
          if: "Edit(a)"
          once: true
        - type: 'command'
          command: 'it''s'
          args:
            - a
        - { type: command, command: a, args: [b] }
        - type: prompt
          prompt: >
            if: a
${'            '}
---
Body
`;

const UNREADABLE = /\$\{?\d|\^|↵|^"*$/;
/** One offset inside a word stands for the others. */
const everyOffset = text => [...text.matchAll(/(?<!\w\w)|(?!\w)/g)].map(({ index }) => [text, index]);
/** The text without one of its values, with the cursor in the gap. */
const everyGap = (text, values) =>
  [...text.matchAll(values)].map(({ 0: value, index }) => [
    text.slice(0, index) + text.slice(index + value.length),
    index,
  ]);

it.for([
  ['JSON on one line', SETTINGS, everyOffset(ONE_LINE)],
  ['JSON with tabs and CRLF', SETTINGS, everyOffset(SPREAD)],
  ['JSON that lacks a value', SETTINGS, everyGap(ONE_LINE, /(?<=":)("(\\.|[^"\\])*"|\w+|\["a"\]|\[\]|\{"A":"b"\})/g)],
  ['frontmatter', SKILL, everyOffset(FRONTMATTER)],
  ['frontmatter that lacks a value', SKILL, everyGap(FRONTMATTER, /(?<=^[ -]*(type|matcher|once): ).*/gm)],
])('offers only readable items that leave a file that loads, everywhere in %s', ([, source, positions]) => {
  const results = new Map();
  for (const [text, offset] of positions) {
    for (const item of completionsAt(readHookFile(source, { text }), offset, around)) {
      const { start, end } = item.span;
      const isAtCursor = start <= offset && offset <= end && !text.slice(start, end).includes('\n');
      if (UNREADABLE.test(item.label) || !isAtCursor) expect.fail(JSON.stringify(item));
      results.set(accepted(text, item), `${item.label} at ${text.slice(offset - 20, offset)}‸`);
    }
  }
  const faults = [...results].flatMap(([text, where]) =>
    readHookFile(source, { text }).problems.map(({ message }) => `${where}: ${message}`),
  );
  expect(faults).toEqual([]);
  expect(results.size).toBeGreaterThan(20);
});

async function fromSchema(name, text) {
  const service = getLanguageService({});
  const schema = JSON.parse(JSON.stringify(allSchemas()[name]));
  service.configure({ schemas: [{ uri: 'schema://ours', fileMatch: ['*'], schema }] });
  const document = TextDocument.create('file:///a.json', 'json', 1, text);
  const json = service.parseJSONDocument(document);
  const lists = everyOffset(text).map(([, offset]) => service.doComplete(document, document.positionAt(offset), json));
  return (await Promise.all(lists)).flatMap(({ items }) => items);
}

it.for(['settings.json', 'plugin.json'])('gets no item from the schema %s, so each is offered once', async name => {
  expect(await fromSchema(name, ONE_LINE)).toEqual([]);
});

it.for([
  ['config.json', { version: 1, rules: { comment: 'off' } }],
  ['cases.json', { version: 1, cases: [{ name: 'a', event: 'Stop', input: {}, expect: { blocked: true } }] }],
  ['payload.json', { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'ls' } }],
])('gets readable items from the schema %s, and none that blanks a value', async ([name, value]) => {
  const items = await fromSchema(name, JSON.stringify(value));
  expect(items.length).toBeGreaterThan(0);
  expect(items.filter(({ label, insertText }) => UNREADABLE.test(label) || withDefaults(insertText) === '""')).toEqual(
    [],
  );
});
