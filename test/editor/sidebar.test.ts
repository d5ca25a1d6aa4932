import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { chooseFromMenu, command, dialogButton, openFile, screenshot, webview } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const GUARD = hook('"${CLAUDE_PROJECT_DIR}"/.claude/hooks/guard.sh', { shell: 'bash' });
let place, page, view, row, notice, close;

const stored = name => () => (place.has(name) ? JSON.parse(place.read(name)) : undefined);
const write = (name, value) =>
  fs.writeFileSync(`${place.project}/${name}`, typeof value === 'string' ? value : JSON.stringify(value, null, 2));
const focused = () =>
  view.evaluate(
    () =>
      document.hasFocus() &&
      document.activeElement !== document.body &&
      (document.activeElement.id || document.activeElement.innerText),
  );

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function tabTo(wanted, key = 'Tab') {
  // The key is pressed only once what it leads to is on screen, and the view has the focus.
  await view.locator(`[id="${wanted}"], :text("${wanted}")`).locator('visible=true').first().waitFor();
  await expect.poll(() => view.evaluate(() => document.hasFocus())).toBe(true);
  for (let presses = 0; !String(await focused()).includes(wanted); presses++) {
    if (presses > 25) throw new Error(`${key} never reaches ${wanted}`);
    await press(key);
  }
}

async function arrowToGuard() {
  await row('guard.sh').waitFor();
  await tabTo('guard.sh', 'ArrowDown');
}

beforeAll(async () => {
  ({ place, page, view, row, notice, close } = await openSidebar({ dir: 'my shop' }));
});
afterAll(() => close?.());

it('builds a guard in an empty folder, with the keyboard alone', async () => {
  await tabTo('Add a hook');
  await press('Enter');
  await tabTo('matcher');
  await page.keyboard.type('Bash');
  await expect.poll(() => view.locator('[data-field=matcher]').innerText()).toContain('Matches Bash.');
  await tabTo('New script');
  await press('Enter');
  await page.getByPlaceholder('In which language?').waitFor();
  await press('Enter');
  await page.getByText('The name of the script').waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await expect.poll(() => view.locator('#command').inputValue()).toBe(GUARD.command);
  await screenshot(page, 'sidebar-form');
  await tabTo('Save');
  await press('Enter');
  await expect.poll(stored(SETTINGS)).toEqual(settings('PreToolUse', GUARD, 'Bash'));
});

it('edits it', async () => {
  await arrowToGuard();
  await press('Enter');
  await tabTo('timeout');
  await page.keyboard.type('5000');
  await view.getByRole('button', { name: 'Change to 5' }).waitFor();
  await tabTo('Change to 5');
  await press('Enter');
  await expect.poll(() => view.locator('#timeout').inputValue()).toBe('5');
  await press('Control+S');
  await expect.poll(stored(SETTINGS)).toEqual(settings('PreToolUse', { ...GUARD, timeout: 5 }, 'Bash'));
});

it('says that switching off a project hook affects everyone', async () => {
  await arrowToGuard();
  await press('Space');
  await expect.poll(() => page.locator('.monaco-dialog-box').innerText()).toContain('for everyone');
  await dialogButton(page, 'Cancel').click();
  expect(place.has('.claude/hookwright')).toBe(false);
});

it('moves it to the local settings, which stay out of git', async () => {
  await row('guard.sh').focus();
  await press('Enter');
  await tabTo('file');
  await page.keyboard.type('Local');
  await press('Control+S');
  await expect.poll(stored(LOCAL)).toEqual(settings('PreToolUse', { ...GUARD, timeout: 5 }, 'Bash'));
  await expect.poll(() => place.read(SETTINGS)).not.toContain('guard.sh');
  await expect.poll(() => place.read('.claude/.gitignore')).toBe('settings.local.json\n');
});

it('switches it off and on, and undoes a delete', async () => {
  const before = place.read(LOCAL);
  await row('Local').waitFor();
  await arrowToGuard();
  await press('Space');
  await row('Local, off').waitFor();
  expect(place.read(LOCAL)).not.toContain('guard.sh');
  await press('Space');
  await expect.poll(notice).toContain('is on');
  expect(place.read(LOCAL)).toBe(before);

  await press('Delete');
  await view.locator('.welcome').waitFor();
  await press('Control+z');
  await row('guard.sh').waitFor();
  expect(place.read(LOCAL)).toBe(before);
});

it('has built a guard that blocks real Claude Code', async () => {
  const steps = ['touch free', 'touch made; echo --force'].map(line => ({ tool: 'Bash', input: { command: line } }));
  const { turns } = await play(place, { steps });
  expect([place.has('free'), place.has('made')]).toEqual([true, false]);
  expect(JSON.stringify(turns.at(-1).messages)).toContain('Refused by a hook');
});

it("fixes the hook's script from the form", async () => {
  const script = place.read('.claude/hooks/guard.sh');
  write('.claude/hooks/guard.sh', script.replace('.tool_input.command', '.command'));
  await row('guard.sh').getByLabel('Problems: 1').click();
  await view.getByRole('button', { name: 'Change to tool_input.command' }).click();
  await expect.poll(() => place.read('.claude/hooks/guard.sh')).toBe(script);
  await view.getByRole('button', { name: 'Cancel' }).click();
});

it('runs a form before it is saved', async () => {
  await row('guard.sh').click();
  await view.locator('#command').fill('echo Unsaved >&2; exit 2');
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await dialogButton(page, 'Run').click();
  const run = await webview(page, '.verdict');
  await expect.poll(() => run.locator('main').innerText()).toMatch(/not saved[^]*Blocked[^]*Unsaved/);
  expect(place.read(LOCAL)).not.toContain('Unsaved');
  await command(page, 'View: Close All Editors');
});

it('keeps a half-filled form when its command changes on disk, and shows both', async () => {
  write(LOCAL, settings('PreToolUse', hook('echo theirs'), 'Bash'));
  await view.getByRole('button', { name: 'Apply my changes to this one' }).click();
  await expect.poll(() => view.locator('.questions').innerText()).toMatch(/Unsaved[^]*echo theirs/);
  await view.getByRole('button', { name: 'Keep mine' }).click();
  await view.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(stored(LOCAL)).toEqual(settings('PreToolUse', hook('echo Unsaved >&2; exit 2'), 'Bash'));
});

it('shows markup as text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  write(LOCAL, settings('Stop', [hook(`echo '${markup}'`), hook('true', { statusMessage: `<b>${markup}` })]));
  await row(`<b>${markup}`).waitFor();
  await row(`echo '${markup}'`).waitFor();
  expect(await view.locator('img, b').count()).toBe(0);
});

it('reorders and duplicates from the context menu', async () => {
  const commands = () =>
    stored(LOCAL)().hooks.Stop.flatMap(group => group.hooks.map(({ command }) => command.slice(0, 4)));
  const choose = label => chooseFromMenu(page, row('<b>').first(), label);
  await choose('Move Up');
  await expect.poll(commands).toEqual(['true', 'echo']);
  await choose('Duplicate');
  await view.locator('#command').fill('date');
  await press('Control+S');
  await expect.poll(commands).toEqual(['true', 'date', 'echo']);
});

it('follows typing, and edits the buffer of a file with unsaved changes', async () => {
  write(LOCAL, JSON.stringify(settings('Stop', hook('pw'))));
  await openFile(page, LOCAL);
  await press('Control+End', ...Array(7).fill('ArrowLeft'), 'd');
  await row('pwd').click();
  await view.locator('#timeout').fill('7');
  await press('Control+S');
  await expect.poll(notice).toContain('save settings.local.json');
  expect(place.read(LOCAL)).not.toContain('timeout');
  await command(page, 'File: Save');
  await expect.poll(stored(LOCAL)).toEqual(settings('Stop', hook('pwd', { timeout: 7 })));
  await command(page, 'View: Close All Editors');
});

it('keeps a symlink, a byte order mark, tabs and CRLF, and refuses a read-only file', async () => {
  const saved = value => `\uFEFF${JSON.stringify({ model: 'é', ...value }, null, '\t').replaceAll('\n', '\r\n')}\r\n`;
  write('real.json', saved(settings('Stop', [hook('whoami'), hook('uname')])));
  fs.rmSync(`${place.project}/${SETTINGS}`);
  fs.symlinkSync('../real.json', `${place.project}/${SETTINGS}`);
  await row('uname').press('Delete');
  await expect.poll(() => place.read('real.json')).toBe(saved(settings('Stop', hook('whoami'))));
  expect(fs.lstatSync(`${place.project}/${SETTINGS}`).isSymbolicLink()).toBe(true);

  await row('uname').waitFor({ state: 'detached' });
  fs.chmodSync(`${place.project}/real.json`, 0o444);
  await row('whoami').press('Delete');
  await expect.poll(notice).toContain('settings.json is read-only');
});

it('shows a file that does not parse with its error and its fix', async () => {
  write(LOCAL, JSON.stringify(settings('Stop', hook('id'))).replace(/}$/, ',}'));
  await expect.poll(() => row(/^id/).innerText()).toContain('ignores settings.local.json');
  await screenshot(page, 'sidebar-broken');
  await view.locator('.banner').getByRole('button', { name: /comma/ }).click();
  await expect.poll(() => place.read(LOCAL)).toBe(JSON.stringify(settings('Stop', hook('id'))));
});

it('switches all hooks off, with a banner while they are', async () => {
  await command(page, 'Hookwright: Switch All Hooks Off or On');
  await page.locator('.quick-input-list').getByText('For you, in this project').click();
  await view.getByText('All hooks are off').waitFor();
  expect(stored(LOCAL)().disableAllHooks).toBe(true);
  await view.getByRole('button', { name: 'Switch them on' }).click();
  await expect.poll(stored(LOCAL)).not.toHaveProperty('disableAllHooks');
});
