import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { command, pickItem, screenshot } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
let place, page, view, row, notice, close;

const at = name => `${place.project}/${name}`;
const stopHooks = (...commands) =>
  JSON.stringify(
    settings(
      'Stop',
      commands.map(line => hook(line)),
    ),
  );
const undo = () => command(page, 'Hookwright: Undo Last Edit');
const filesLeft = () =>
  fs.readdirSync(place.project, { recursive: true }).filter(name => fs.statSync(at(name)).isFile());

beforeAll(async () => {
  ({ place, page, view, row, notice, close } = await openSidebar({
    dir: 'my shop',
    home: { 'elsewhere.json': stopHooks('hostname') },
  }));
});
afterAll(() => close?.());

it('undoes a recipe from its notification, and leaves no file', async () => {
  await view.getByText('start from a recipe').click();
  await pickItem(page, 'Block destructive commands');
  await page.locator('.multiDiffEditor').getByText('onFailure').waitFor();
  await pickItem(page, 'Install');
  await row('guardrails.cjs').waitFor();
  expect(filesLeft()).toHaveLength(4);
  await page.locator('.notifications-toasts .monaco-button').getByText('Undo', { exact: true }).click();
  await view.locator('.welcome').waitFor();
  expect(filesLeft()).toEqual([]);
  await screenshot(page, 'undo-recipe');
  await command(page, 'Notifications: Clear All Notifications');
});

it('undoes new local settings with their .gitignore line, then a new script', async () => {
  await view.getByText('Add a hook').click();
  await view.getByRole('button', { name: 'New script' }).click();
  await pickItem(page, 'Shell');
  await page.getByText('The name of the script').waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await expect.poll(() => view.locator('#command').inputValue()).toContain('guard.sh');
  await view.locator('#file').selectOption(at(LOCAL));
  fs.writeFileSync(at('.claude/.gitignore'), 'mine');
  await view.getByRole('button', { name: 'Save', exact: true }).click();
  await row('guard.sh').waitFor();
  expect(place.read('.claude/.gitignore')).toBe('mine\nsettings.local.json\n');

  await view.locator('.notice').getByText('Undo').click();
  await expect.poll(notice).toContain('Undone');
  expect([place.has(LOCAL), place.read('.claude/.gitignore')]).toEqual([false, 'mine']);
  await undo();
  await expect.poll(filesLeft).toEqual(['.claude/.gitignore']);
  await expect.poll(() => page.locator('.tab').filter({ hasText: 'guard.sh' }).count()).toBe(0);
});

it('goes past a refused undo to an older edit, of a UTF-16 file', async () => {
  const utf16 = text => Buffer.from(`\uFEFF${text}`, 'utf16le');
  fs.writeFileSync(at(SETTINGS), utf16(stopHooks('whoami', 'uname')));
  fs.writeFileSync(at(LOCAL), stopHooks('pwd', 'date'));
  await row('uname').press('Delete');
  await expect.poll(() => fs.readFileSync(at(SETTINGS))).toEqual(utf16(stopHooks('whoami')));
  await row('uname').waitFor({ state: 'detached' });
  await row('date').press('Delete');
  await row('date').waitFor({ state: 'detached' });

  fs.writeFileSync(at(LOCAL), stopHooks('echo theirs'));
  await undo();
  await expect.poll(notice).toContain('settings.local.json has changed in the meantime');
  await screenshot(page, 'undo-refused');
  await undo();
  await expect.poll(() => fs.readFileSync(at(SETTINGS))).toEqual(utf16(stopHooks('whoami', 'uname')));
  expect(place.read(LOCAL)).toBe(stopHooks('echo theirs'));
});

it('refuses to write through a link that leaves the project, and says why', async () => {
  const elsewhere = `${place.home}/elsewhere.json`;
  fs.rmSync(at(LOCAL));
  fs.symlinkSync(elsewhere, at(LOCAL));
  await row('hostname').press('Delete');
  await expect.poll(notice).toContain(`symbolic link to ${elsewhere}, which is outside the project`);
  await screenshot(page, 'write-refused');
  expect(place.read(elsewhere)).toBe(stopHooks('hostname'));
});
