import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { version } from '../../package.json';
import { scratch } from '../support/scratch.mjs';
import { command, launch, pickItem, screenshot } from '../support/vscode/index.mjs';

let place, editor, page, folder;

const setUp = () => command(page, 'Hookwright: Set Up for Claude');
const toast = text => page.locator('.notifications-toasts').getByText(text).first().waitFor();

/** What a command prints in a new terminal. */
async function inTerminal(line, name) {
  const terminals = await page.locator('.terminal-wrapper').count();
  await command(page, 'Terminal: Create New Terminal');
  await expect.poll(() => page.locator('.terminal-wrapper').count()).toBeGreaterThan(terminals);
  await page.locator('.terminal-wrapper.active .xterm-rows').getByText(/[$#]/).first().waitFor();
  await page.keyboard.type(`${line} > part 2>&1; mv part ${name}\n`);
  await expect.poll(() => place.has(name)).toBe(true);
  return place.read(name);
}

beforeAll(async () => {
  place = scratch({ dir: 'my shop', files: { '.claude/settings.json': {} } });
  editor = await launch({
    folder: place.project,
    // A shell would write its history while the home folder is being deleted.
    env: { HISTFILE: '/dev/null' },
    settings: { 'terminal.integrated.gpuAcceleration': 'off' },
  });
  page = editor.page;
  folder = `${editor.home}/.claude/skills/hookwright`;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('previews the plugin, and writes nothing until it is set up', async () => {
  await setUp();
  await page.locator('.multiDiffEditor').getByText('edit-hook.js').waitFor();
  await page.locator('.quick-input-list').getByText('In every project').waitFor();
  await screenshot(page, 'claude-setup');
  await pickItem(page, 'Cancel');
  await expect.poll(() => page.locator('.multiDiffEditor').count()).toBe(0);
  expect(fs.existsSync(folder)).toBe(false);

  await setUp();
  await pickItem(page, /^\s*Set Up$/);
  await toast('Set up the Hookwright plugin');
  await page.locator('.notifications-toasts').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => fs.existsSync(folder)).toBe(false);

  await setUp();
  await pickItem(page, /^\s*Set Up$/);
  await toast('Set up the Hookwright plugin');
  expect(fs.statSync(`${folder}/bin/hookwright`).mode & 0o100).toBe(0o100);
  expect(fs.readFileSync(`${folder}/dist/cli-main.js`, 'utf8')).toContain('setup-claude');
});

it('finds it up to date, and removes it', async () => {
  await setUp();
  await page.locator('.quick-input-list').getByText('Delete its files').waitFor();
  await screenshot(page, 'claude-setup-again');
  await pickItem(page, 'Update');
  await toast('is up to date');
  await setUp();
  await pickItem(page, 'Remove');
  await toast('Removed the Hookwright plugin');
  expect(fs.existsSync(folder)).toBe(false);
});

it('puts hookwright on the PATH of terminals, until the setting is cleared', async () => {
  expect(await inTerminal('hookwright --version', 'on')).toBe(`${version}\n`);

  await command(page, 'Preferences: Open Workspace Settings');
  await page.locator('.settings-editor .suggest-input-container').click();
  await page.keyboard.type('hookwright.terminalCommand');
  await page.locator('[data-key="hookwright.terminalCommand"] .setting-value-checkbox').click();
  await expect.poll(() => place.has('.vscode/settings.json') && place.read('.vscode/settings.json')).toContain('false');
  await page.keyboard.press('Escape');
  await command(page, 'Terminal: Kill All Terminals');
  await expect.poll(() => page.locator('.terminal-wrapper').count()).toBe(0);
  expect(await inTerminal('hookwright --version', 'off')).toContain('not found');
});
