import { afterAll, beforeAll, expect, it } from 'vitest';
import { command, settings } from '../support/cli.mjs';
import { HOME, startComputer } from '../support/windows/computer.mjs';
import { startLanguageServer, uriOf } from '../support/windows/language-server.mjs';

const PROJECT = 'C:\\my work\\shop';
const SETTINGS = `${PROJECT}\\.claude\\settings.json`;
const SCRIPT = `${PROJECT}\\guard.js`;
const PLUGIN = `${PROJECT}\\plugin\\hooks\\hooks.json`;
const SKILL = `${HOME}\\.claude\\skills\\s\\SKILL.md`;
const SKILL_TEXT = `---
hooks:
  PreToolUse:
    - matcher: read
      hooks:
        - type: command
          command: exit 0
---
`;

let computer, server;
beforeAll(async () => {
  computer = startComputer();
  computer.write(HOME, { '.claude/skills/s/SKILL.md': SKILL_TEXT });
  computer.write(PROJECT, {
    '.claude/settings.json': settings('PreToolUse', command('node', { args: ['${CLAUDE_PROJECT_DIR}/guard.js'] })),
    'guard.js': 'const { tool_inptu } = JSON.parse(require("fs").readFileSync(0, "utf8"));\nconsole.log(tool_inptu);\n',
    'plugin/hooks/hooks.json': settings('Stop', command('exit 0')),
  });
  server = await startLanguageServer(computer, PROJECT);
  for (const file of [SETTINGS, SCRIPT, SKILL]) await server.open(file);
});
afterAll(async () => {
  await server?.stop();
  computer?.stop();
});

const overview = () => server.request('hookwright/overview', { project: PROJECT });
const rulesIn = file => server.diagnostics.get(uriOf(file))?.map(({ code }) => code);

it("lists a project's plugin, and the user's open skill once", async () => {
  expect((await overview()).rows.map(({ file }) => file).sort()).toEqual([SETTINGS, PLUGIN, SKILL]);
});

it('diagnoses each file once, under the name that the editor has for it', async () => {
  await expect.poll(() => rulesIn(SKILL)).toEqual(['matcher-case']);
  await expect.poll(() => rulesIn(SCRIPT)).toEqual(['unknown-payload-field']);
});

it("shows a script's finding in its hook's row", async () => {
  const row = (await overview()).rows.find(({ file }) => file === SETTINGS);
  expect(row).toMatchObject({ script: SCRIPT, problems: [{ rule: 'unknown-payload-field', file: SCRIPT }] });
});

it("gives a lens the file and the id that the sidebar's row has", async () => {
  const lenses = await server.request('textDocument/codeLens', { textDocument: { uri: uriOf(SETTINGS) } });
  const { id } = (await overview()).rows.find(({ file }) => file === SETTINGS);
  expect(lenses.map(lens => lens.command.arguments[0])).toContainEqual({
    event: 'PreToolUse',
    file: SETTINGS,
    hookId: id,
  });
});

it('puts a lens on the script that a hook runs', async () => {
  const lenses = await server.request('textDocument/codeLens', { textDocument: { uri: uriOf(SCRIPT) } });
  expect(lenses).toMatchObject([
    { command: { arguments: [{ event: 'PreToolUse', file: SETTINGS, project: PROJECT }] } },
  ]);
});

it("switches a plugin's hook off into the project's store, under a name that every platform reads", async () => {
  const { rows, versions } = await overview();
  const intent = { kind: 'switchOff', id: rows.find(({ file }) => file === PLUGIN).id };
  const { writes } = await server.request('hookwright/planEdit', { project: PROJECT, intent, seen: versions });
  expect(writes.map(({ path }) => path)).toEqual([`${PROJECT}\\.claude\\hookwright\\off.json`, PLUGIN]);
  expect(writes[0].text).toContain('"../plugin/hooks/hooks.json"');
});

it('reads the unsaved text of a file', async () => {
  await server.open(PLUGIN, JSON.stringify(settings('Stpo', command('exit 0'))));
  await expect.poll(() => rulesIn(PLUGIN)).toEqual(['unknown-event']);
});
