import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { command, pickItem, screenshot, setSidebarWidth, useTheme, webview } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
let place, page, view, managed, close;

const stored = () => JSON.parse(place.read(SETTINGS));
const write = value => fs.writeFileSync(`${place.project}/${SETTINGS}`, JSON.stringify(value, null, 2));
const button = name => view.getByRole('button', { name, exact: true });
const closed = () => view.locator('form').waitFor({ state: 'detached' });
const openRow = text =>
  view
    .locator('.item.hook')
    .filter({ hasText: text })
    .click({ position: { x: 80, y: 10 } });

async function open(handler, text) {
  write(settings('PreToolUse', handler, 'Bash'));
  await openRow(text);
}

async function look(name) {
  const spills = await view
    .locator('.fields, .questions')
    .evaluateAll(all => all.map(e => e.scrollWidth - e.clientWidth));
  expect(spills).toEqual([0, 0]);
  await screenshot(page, `form-${name}`, { x: 48, y: 35, width: 250, height: 840 });
}

beforeAll(async () => {
  const plugin = { '../lint/hooks/hooks.json': settings('Stop', hook('uptime')) };
  const options = ({ project, root }) => ({
    folders: [project, `${root}/other`],
    homeFiles: {
      '.claude/plugins/known_marketplaces.json': { market: {} },
      '.claude/plugins/installed_plugins.json': { plugins: { 'lint@market': [{ installPath: `${root}/lint` }] } },
    },
  });
  const files = { [SETTINGS]: {}, '../other/README.md': '', ...plugin };
  ({ place, page, view, managed, close } = await openSidebar({ files }, { options }));
  await useTheme(page, 'Dark High Contrast');
  await setSidebarWidth(page, 250);
});
afterAll(() => close?.());

it('merges a change in the file, asks about a conflict, and saves once on a double click', async () => {
  await open(hook('whoami', { timeout: 5 }), 'whoami');
  await view.locator('#if').fill('Bash(git *)');
  await view.locator('#timeout').fill('7');
  write(settings('PreToolUse', hook('whoami', { timeout: 9, statusMessage: 'Theirs' }), 'Bash'));
  await expect.poll(() => view.locator('.questions').innerText()).toMatch(/Timeout[^]*7[^]*9/);
  await button('Save').click();
  await look('conflict');
  await button("Take the file's").click();
  expect(await view.locator('#timeout').inputValue()).toBe('9');
  await button('Save').dblclick();
  await closed();
  expect(stored()).toEqual(
    settings('PreToolUse', hook('whoami', { timeout: 9, statusMessage: 'Theirs', if: 'Bash(git *)' }), 'Bash'),
  );
  expect(await view.locator('.notice').innerText()).toContain('Saved.');
});

it('leaves alone an unrelated hook that took its place', async () => {
  await open(hook('uname'), 'uname');
  await view.locator('#timeout').fill('7');
  write(settings('PreToolUse', hook('date'), 'Bash'));
  await view.getByText('Your input is kept').waitFor();
  await button('Save').click();
  await look('gone');
  await button('Save as a new hook').click();
  await closed();
  expect(stored()).toEqual(settings('PreToolUse', [hook('date'), hook('uname', { timeout: 7 })], 'Bash'));
});

it('keeps the matcher and the arguments, and asks before it discards them', async () => {
  await open(hook('printf', { args: ['%s|%s', '', 'a\nb', 'x'] }), 'printf');
  await view.getByLabel('Argument 4').fill('y');
  for (const event of ['Stop', 'SessionStart', 'PostToolUse']) await view.locator('#event').selectOption(event);
  for (const leave of [
    () => button('Back to the list').click(),
    () => button('Cancel').click(),
    () => page.keyboard.press('Escape'),
    () => command(page, 'Hookwright: Add a Hook'),
  ]) {
    await leave();
    await button('Keep editing').waitFor();
    await look('discard');
    await button('Keep editing').click();
  }
  await button('Save').click();
  await closed();
  expect(stored()).toEqual(settings('PostToolUse', hook('printf', { args: ['%s|%s', '', 'a\nb', 'y'] }), 'Bash'));
});

it('saves no header without a name, and can be discarded for a new form', async () => {
  await open({ type: 'http', url: 'http://localhost/audit' }, 'audit');
  await button('Add a header').click();
  await view.getByLabel('Header value').fill('secret');
  await button('Save').click();
  await view.getByText('A header has no name').waitFor();
  await expect.poll(() => view.getByLabel('Header name').evaluate(input => input.matches(':focus'))).toBe(true);
  await look('header');
  await command(page, 'Hookwright: Add a Hook');
  await button('Discard').click();
  await view.getByText('New hook').waitFor();
  expect(place.read(SETTINGS)).not.toContain('headers');
});

it('writes PowerShell, Python and Node starters, and warns that other projects lack them', async () => {
  for (const [language, name, start] of [
    ['PowerShell', 'guard.ps1', 'guard.ps1'],
    ['Python', 'guard.py', 'python3'],
    ['Node', 'guard.mjs', 'node'],
  ]) {
    await button('New script…').click();
    await pickItem(page, language);
    await page.getByText('The name of the script').waitFor();
    await page.locator('.quick-input-box input').press('Enter');
    await expect.poll(() => view.locator('#command').inputValue()).toContain(start);
    expect(place.has(`.claude/hooks/${name}`)).toBe(true);
  }
  await view.locator('#file').selectOption({ label: 'User' });
  await view.getByText('fails in those that have no .claude/hooks/guard.mjs').scrollIntoViewIfNeeded();
  await look('user');
  await button('Cancel').click();
  await button('Discard').click();
  await closed();
});

it("shows managed hooks and an installed plugin's without a way to change them", async () => {
  fs.writeFileSync(`${managed}/managed-settings.json`, JSON.stringify(settings('Stop', hook('hostname'))));
  write({ enabledPlugins: { 'lint@market': true } });
  for (const name of ['hostname', 'uptime']) {
    await openRow(name);
    await view.locator('form').getByText('are read-only').waitFor();
    expect([await button('Save').count(), await view.locator('#command').isDisabled()]).toEqual([0, true]);
    await look(name);
    await button('Back').click();
    await closed();
  }
  await screenshot(page, 'form-read-only-rows');
});

it('keeps a half-filled form, and the folder that it is for, through a reload of the window', async () => {
  await view.getByLabel('Project', { exact: true }).selectOption({ label: 'other' });
  await view.locator('.item.hook').filter({ hasText: 'uptime' }).waitFor({ state: 'detached' });
  await command(page, 'Hookwright: Add a Hook');
  await view.locator('#command').fill('whoami');
  await Promise.all([page.waitForEvent('load'), command(page, 'Developer: Reload Window')]);
  view = await webview(page, 'form', 60_000);
  await button('Save').click();
  await closed();
  expect(JSON.parse(place.read(`../other/${SETTINGS}`))).toEqual(settings('PreToolUse', hook('whoami')));
});
