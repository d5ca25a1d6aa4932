import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { command as hook } from '../support/cli.mjs';
import { ALLOWING, mod } from '../support/confirm.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { command, dialogButton, screenshot, setSidebarWidth, useTheme } from '../support/vscode/index.mjs';

const LOCAL = '.claude/settings.local.json';
const group = (matcher, ...names) => ({ matcher, hooks: names.map(name => hook(name)) });
const groups = [group('Bash', 'date', 'pwd'), group('Edit', 'id'), group('Bash', 'uname')];
const local = JSON.stringify({ disableAllHooks: false, hooks: { PostToolUse: groups } });
const skill = `---\nname: old\nhooks:\n  Stop:\n    - hooks:\n        # Who\n        - type: command # quick\n          command: 'whoami'\n---\n`;
let place, page, view, row, notice, close;

const names = async () => (await view.locator('.item.hook .name').allInnerTexts()).join(' ');
const focused = () => view.evaluate(() => document.activeElement.querySelector('.name')?.textContent);
const pick = text => page.locator('.quick-input-list').getByText(text).click();

beforeAll(async () => {
  ({ place, page, view, row, notice, close } = await openSidebar(
    { dir: 'repo/pkg', files: { [LOCAL]: local, '.claude/skills/old/SKILL.md': skill } },
    { ready: '.item.hook' },
  ));
});
afterAll(() => close?.());

it('keeps the row and the focus on a hook that is switched, and gives the file back', async () => {
  await row('date').press('Space');
  await row('date').getByText('Local, off').waitFor();
  expect([await names(), await focused()]).toEqual(['date pwd uname id whoami', 'date']);
  await row('pwd').getByRole('switch').click();
  await row('pwd').getByText('Local, off').waitFor();
  await screenshot(page, 'sidebar-off');

  await view.getByLabel('Filter hooks').fill('off');
  await row('date').press('Space');
  await row('date').getByRole('switch', { checked: true }).waitFor();
  expect([await names(), await focused()]).toEqual(['date pwd', 'date']);
  await row('pwd').press('Space');
  await row('pwd').getByRole('switch', { checked: true }).waitFor();
  expect(await names()).toBe('date pwd');
  expect(place.read(LOCAL)).toBe(local);
  await view.getByLabel('Filter hooks').fill('');
});

it('says so when another file overrides Switch All', async () => {
  await command(page, 'Hookwright: Switch All Hooks Off or On');
  await pick('For everyone');
  await expect.poll(notice).toMatch(/still run.*Local settings/);
});

it('moves a hook by one visible row, also under a filter', async () => {
  await row('uname').press('Alt+ArrowUp');
  await expect.poll(names).toBe('date uname pwd id whoami');
  await expect.poll(focused).toBe('uname');
  await view.getByLabel('Filter hooks').fill('bash d');
  await expect.poll(names).toBe('date pwd');
  await row('pwd').press('Alt+ArrowUp');
  await expect.poll(names).toBe('pwd date');
  await view.getByLabel('Filter hooks').fill('');
});

it('asks where the hook of a renamed skill should go', async () => {
  await row('whoami').press('Space');
  await dialogButton(page, 'Switch Off').click();
  await row('Skill old, off').waitFor();
  fs.renameSync(`${place.project}/.claude/skills/old`, `${place.project}/.claude/skills/new`);
  await row('Its file is gone').getByRole('switch').click();
  await page.getByText('skills/old/SKILL.md is gone').waitFor();
  await screenshot(page, 'sidebar-stranded');
  await pick('skills/new/SKILL.md');
  await expect.poll(() => place.read('.claude/skills/new/SKILL.md')).toBe(skill);
});

it("shows and switches a hook of the repository's root", async () => {
  const atRoot = JSON.stringify({ hooks: { PostToolUse: [group('Bash', 'hostname')] } });
  for (const folder of ['.git', '.claude']) fs.mkdirSync(`${place.root}/repo/${folder}`);
  fs.writeFileSync(`${place.root}/repo/${LOCAL}`, atRoot);
  await row('hostname').getByRole('switch').click();
  await row('hostname').getByText('Local (repository), off').waitFor();
  await screenshot(page, 'sidebar-repository');
  expect(place.read('../.claude/hookwright/.gitignore')).toBe('off.local.json\n');
  await row('hostname').getByRole('switch').click();
  await expect.poll(() => place.read(`../${LOCAL}`)).toBe(atRoot);
});

it('lists a mod with its events, follows its file, and opens its source', async () => {
  const line = view.locator('.item.mod');
  writeFiles(place.project, mod('pilot', ALLOWING));
  await expect.poll(() => line.innerText()).toMatch(/pilot\s+register\.ts\s+tool\.check\s+Only once the plugin/);
  await screenshot(page, 'sidebar-mod');
  writeFiles(place.project, mod('pilot', `${ALLOWING} on('ui.render', ($, e, next) => next(e));`));
  await line.getByText('tool.check, ui.render').waitFor();
  await line.press('Delete');
  await line.press('Enter');
  await page.locator('.tab.active').getByText('register.ts').waitFor();
  expect(await line.getByRole('switch').count()).toBe(0);
  await useTheme(page, 'Dark Modern');
  await setSidebarWidth(page, 250);
  await screenshot(page, 'sidebar-mod-narrow');
});

it('says what Switch All did in a notification while the view is hidden', async () => {
  await command(page, 'View: Show Explorer');
  await command(page, 'Hookwright: Switch All Hooks Off or On');
  await pick('For you, in this project');
  await page.locator('.notifications-toasts').getByText('Hooks are off.').waitFor();
});
