import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import {
  chooseFromMenu,
  command,
  pickItem,
  screenshot,
  setSidebarWidth,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
let place, page, view, home, managed, close;

const stored = () => JSON.parse(place.read(SETTINGS));
const write = value => fs.writeFileSync(`${place.project}/${SETTINGS}`, JSON.stringify(value, null, 2));
const button = name => view.getByRole('button', { name, exact: true });
const closed = () => view.locator('form').waitFor({ state: 'detached' });
const notice = () => view.locator('.notice').innerText();
const questions = () => view.locator('.questions').innerText();
const rowOf = text => view.locator('.item.hook').filter({ hasText: text });
const expectFocus = locator => expect.poll(() => locator.evaluate(element => element.matches(':focus'))).toBe(true);
const openRow = text => rowOf(text).click({ position: { x: 80, y: 10 } });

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
    folders: [project, `${root}/other/app`],
    homeFiles: {
      '.claude/plugins/known_marketplaces.json': { market: {} },
      '.claude/plugins/installed_plugins.json': { plugins: { 'lint@market': [{ installPath: `${root}/lint` }] } },
    },
  });
  const files = { [SETTINGS]: {}, '../other/app/README.md': '', ...plugin };
  ({ place, page, view, home, managed, close } = await openSidebar({ dir: 'app', files }, { options }));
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

it.for(['"PreToolUse": [', '"hooks": [', '"hooks": {'])('waits while the bracket of %s is missing', async line => {
  await open(hook('tty'), 'tty');
  await view.locator('#timeout').fill('7');
  const whole = place.read(SETTINGS);
  fs.writeFileSync(`${place.project}/${SETTINGS}`, whole.replace(line, line.slice(0, -1)));
  await expect.poll(questions).toMatch(/settings.json does not parse[^]*Open line \d/);
  expect(await questions()).not.toContain('no longer');
  await button('Save').click();
  await look('unparsed');
  fs.writeFileSync(`${place.project}/${SETTINGS}`, whole);
  await expect.poll(questions).toBe('');
  await button('Save').click();
  await closed();
  expect(stored()).toEqual(settings('PreToolUse', hook('tty', { timeout: 7 }), 'Bash'));
  write({});
  await view.locator('.welcome').waitFor();
});

it("changes a group's matcher with the chips, after its first hook is removed", async () => {
  write(settings('PreToolUse', [hook('arch'), hook('nproc')], '^(Edit|Write)$'));
  await chooseFromMenu(page, rowOf('arch'), 'Change Matcher');
  await expect.poll(() => view.locator('.chip[aria-pressed=true]').allInnerTexts()).toEqual(['Edit', 'Write']);
  await button('Bash').click();
  write(settings('PreToolUse', hook('nproc'), '^(Edit|Write)$'));
  await rowOf('arch').waitFor({ state: 'detached' });
  await look('matcher');
  await button('Save').click();
  await closed();
  expect(stored()).toEqual(settings('PreToolUse', hook('nproc'), '^(Edit|Write|Bash)$'));
});

it('takes the focus to a duplicate, in its form and then in the list', async () => {
  await chooseFromMenu(page, rowOf('nproc'), 'Duplicate');
  await expectFocus(view.locator('#command'));
  // VS Code answers Ctrl+A in a web view late, when it would select what has been typed since.
  await view.locator('#command').fill('./check-every-branch.sh');
  await page.keyboard.press('Control+S');
  await expectFocus(rowOf('check-every-branch'));
  await rowOf('check-every-branch').getByLabel('Problems').waitFor();
  await screenshot(page, 'form-focused-row', { x: 48, y: 35, width: 250, height: 840 });
  expect((await rowOf('check-every-branch').locator('.name').boundingBox()).width).toBeGreaterThan(90);
});

it('deletes one hook while Delete is held, and offers to undo that', async () => {
  const three = settings('Stop', [hook('id -u'), hook('id -g'), hook('id -n')]);
  write(three);
  await rowOf('id -u').focus();
  await page.keyboard.down('Delete');
  await expectFocus(rowOf('id -g'));
  for (let repeats = 0; repeats < 5; repeats++) await page.keyboard.down('Delete');
  await page.keyboard.up('Delete');
  await button('Undo').click();
  await expect.poll(notice).toMatch(/Undone: the change to settings.json \(.+\/app\)/);
  expect(stored()).toEqual(three);
});

it('moves a hook with "Save in", follows it with the focus, and warns of a file that is ignored', async () => {
  const local = `${place.project}/.claude/settings.local.json`;
  fs.writeFileSync(local, '{ "hooks": ');
  await openRow('id -n');
  await view.locator('#file').selectOption({ label: 'Local' });
  await expect.poll(questions).toContain('settings.local.json does not parse');
  fs.rmSync(local);
  await view.locator('#file').selectOption({ label: 'User' });
  await button('Save').click();
  await expectFocus(rowOf('id -n'));
  await expect.poll(notice).toContain('moved from Project to User');
  await screenshot(page, 'form-moved', { x: 48, y: 35, width: 250, height: 840 });
  expect(JSON.parse(fs.readFileSync(`${home}/${SETTINGS}`, 'utf8'))).toEqual(settings('Stop', hook('id -n')));
  expect(stored()).toEqual(settings('Stop', [hook('id -u'), hook('id -g')]));
  await button('Undo').click();
  await expect.poll(notice).toContain('settings.json (User)');
  expect([fs.existsSync(`${home}/${SETTINGS}`), place.read(SETTINGS).includes('id -n')]).toEqual([false, true]);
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
  await expectFocus(view.getByLabel('Header name'));
  await button('Remove this header').click();
  await expectFocus(button('Add a header'));
  await button('Add a header').click();
  await view.getByLabel('Header value').fill('secret');
  await button('Save').click();
  await view.getByText('A header has no name').waitFor();
  await expectFocus(view.getByLabel('Header name'));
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
  await view.getByLabel('Project', { exact: true }).selectOption({ label: 'other/app' });
  await view.locator('.item.hook').filter({ hasText: 'uptime' }).waitFor({ state: 'detached' });
  await command(page, 'Hookwright: Add a Hook');
  await view.locator('#command').fill('whoami');
  await Promise.all([page.waitForEvent('load'), command(page, 'Developer: Reload Window')]);
  view = await webview(page, 'form', 60_000);
  await button('Save').click();
  await closed();
  expect(JSON.parse(place.read(`../other/app/${SETTINGS}`))).toEqual(settings('PreToolUse', hook('whoami')));
});

it('keeps the chosen folder through a reload without a form too', async () => {
  await Promise.all([page.waitForEvent('load'), command(page, 'Developer: Reload Window')]);
  view = await webview(page, '.item.hook', 60_000);
  expect(await view.getByLabel('Project', { exact: true }).inputValue()).toBe(`${place.root}/other/app`);
});
