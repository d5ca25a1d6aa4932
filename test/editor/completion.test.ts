import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratch } from '../support/scratch.mjs';
import { followLink, hoverOver, launch, openFile, screenshot } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/s/SKILL.md';
let place, editor, page;

const offered = () => page.locator('.suggest-widget.visible .monaco-list-row .label-name').allInnerTexts();

async function complete(typed, label) {
  await page.keyboard.type(typed, { delay: 30 });
  await expect
    .poll(async () => {
      await page.waitForTimeout(500);
      if ((await offered()).length === 0) await page.keyboard.press('Control+Space');
      return offered();
    })
    .toContain(label);
  expect((await offered()).filter(other => other === label)).toHaveLength(1);
  await page.locator('.suggest-widget .label-name').getByText(label, { exact: true }).click();
}

async function goTo(file, line) {
  await openFile(page, file);
  await page.keyboard.press('Control+Home');
  for (let step = 1; step < line; step++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');
}

const saved = file => async () => {
  await page.keyboard.press('Control+S');
  return place.read(file);
};

beforeAll(async () => {
  place = scratch({
    files: {
      [SETTINGS]: '{\n  "hooks": {\n    \n  }\n}\n',
      [SKILL]: '---\nname: s\ndescription: Ours\nhooks:\n  \n---\nBody\n',
      '.claude/hooks/guard.sh': '#!/bin/sh\n',
    },
    executable: ['.claude/hooks/guard.sh'],
  });
  editor = await launch({ folder: place.project });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('builds a hook in JSON from completions, each offered once', async () => {
  await goTo(SETTINGS, 3);
  await complete('"PreTo', 'PreToolUse');
  await complete('Edit|Wr', 'Write');
  await page.keyboard.press('Tab');
  await complete('gua', '.claude/hooks/guard.sh');
  const handler = { type: 'command', command: '"${CLAUDE_PROJECT_DIR}"/.claude/hooks/guard.sh' };
  await expect
    .poll(async () => JSON.parse(await saved(SETTINGS)()))
    .toEqual({ hooks: { PreToolUse: [{ matcher: 'Edit|Write', hooks: [handler] }] } });
});

it('explains an event and a matcher on hover, and links to the script', async () => {
  const word = text => page.locator('.editor-instance .view-line').getByText(text).first();
  await page.keyboard.press('Escape');
  expect(await hoverOver(page, word('"PreToolUse"'), 'Before')).toMatch(/^Before a tool runs\. It can block/);
  await screenshot(page, 'hover');
  await page.keyboard.press('Escape');
  expect(await hoverOver(page, word('"Edit|Write"'), 'Matches')).toContain('Matches Edit and Write.');
  await followLink(page, page.locator('.detected-link').last(), 'guard.sh');
});

it('builds a hook in a SKILL.md from completions', async () => {
  await goTo(SKILL, 5);
  await complete('PostTo', 'PostToolUse');
  await complete('Ed', 'Edit');
  await page.keyboard.press('Tab');
  await complete('gua', '.claude/hooks/guard.sh');
  await expect
    .poll(saved(SKILL))
    .toContain(
      `hooks:\n  PostToolUse:\n    - matcher: 'Edit'\n      hooks:\n        - type: command\n          command: '"\${CLAUDE_PROJECT_DIR}"/.claude/hooks/guard.sh'\n---`,
    );
});

it('lays out `hooks` and an event, adds a missing comma, and replaces a name from its middle', async () => {
  const local = '.claude/settings.local.json';
  fs.writeFileSync(`${place.project}/${local}`, '{\n  "model": "opus"\n  \n}\n');
  await goTo(local, 3);
  await complete('"hoo', 'hooks');
  await complete('"PostTo', 'PostToolUse');
  await page.keyboard.insertText('Edit|Write');
  for (let step = 0; step < 3; step++) await page.keyboard.press('ArrowLeft');
  await complete('', 'Write');
  await screenshot(page, 'completion');
  const hooks = { PostToolUse: [{ matcher: 'Edit|Write', hooks: [{ type: 'command', command: '' }] }] };
  await expect.poll(saved(local)).toBe(`${JSON.stringify({ model: 'opus', hooks }, null, 2)}\n`);
  // Emptied in the editor, since a write from outside could cross a save that is still under way.
  await page.keyboard.press('Control+A');
  await page.keyboard.press('Delete');
  await page.keyboard.type('{}');
  await expect.poll(saved(local)).toBe('{}');
});

it('has the schema reject nothing that the server reports', async () => {
  fs.writeFileSync(
    `${place.project}/${SETTINGS}`,
    '{ "hooks": { "Stop": [{ "hooks": [{ "type": "comand", "command": "a" }] }] } }',
  );
  await openFile(page, SETTINGS);
  await page.keyboard.press('Control+Shift+M');
  const problems = () => page.locator('.markers-panel .marker-message-line').allInnerTexts();
  await expect.poll(problems).toEqual([expect.stringContaining('comand')]);
});

it('completes in a list between brackets in a SKILL.md', async () => {
  await goTo(SKILL, 9);
  await page.keyboard.press('Enter');
  await page.keyboard.type('args: []');
  await page.keyboard.press('ArrowLeft');
  await complete('gua', '.claude/hooks/guard.sh');
  await expect.poll(saved(SKILL)).toContain("\n          args: ['${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh']\n---");
  await screenshot(page, 'completion-flow-list');
});

it('says once on hover that a matcher matches no tool', async () => {
  // This file is open in the background, so the squiggle also has to outlast a reload.
  const file = '.claude/settings.local.json';
  const hooks = { PreToolUse: [{ matcher: 'bash', hooks: [{ type: 'command', command: 'true' }] }] };
  fs.writeFileSync(`${place.project}/${file}`, JSON.stringify({ hooks }, null, 2));
  await openFile(page, file);
  const shown = page.locator('.monaco-editor[data-uri$="settings.local.json"]');
  await shown.locator('.squiggly-error').waitFor();
  const hover = await hoverOver(page, shown.locator('.view-line').getByText('bash'), 'matcher-case');
  expect(hover.match(/matches no tool/gi)).toHaveLength(1);
  await screenshot(page, 'hover-finding');
});
