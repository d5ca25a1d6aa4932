import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { command, dialogButton, openFile, screenshot } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const LOCAL = '.claude/settings.local.json';
const OFF = '.claude/hookwright/off.local.json';
let place, page, view, row, notice, close;

const holders = () => [SETTINGS, LOCAL, OFF].filter(name => place.has(name) && place.read(name).includes('whoami'));
const unsavedTabs = () => page.locator('.tab.dirty').count();

/** Saving trims the space, so the saved text is not the one that the sidebar saw. */
async function typeIn(file) {
  await openFile(page, file);
  for (const key of ['Control+End', 'Enter', 'Space']) await page.keyboard.press(key);
  await expect.poll(unsavedTabs).toBe(1);
}

/** Tries again if the sidebar had not yet caught up with the typing, which refuses the edit. */
async function untilAsked(act) {
  for (let attempt = 1; ; attempt++) {
    await act();
    try {
      return await dialogButton(page, 'Save and Continue').waitFor({ timeout: 5000 });
    } catch (error) {
      if (attempt === 3) throw error;
    }
  }
}

const toggle = () => untilAsked(() => row('whoami').press('Space'));

async function discardAndSaveAll() {
  await command(page, 'File: Revert File');
  await command(page, 'File: Save All Files');
  await expect.poll(unsavedTabs).toBe(0);
}

beforeAll(async () => {
  const files = {
    [SETTINGS]: {},
    [LOCAL]: settings('Stop', hook('whoami')),
    '.vscode/settings.json': { 'files.trimTrailingWhitespace': true },
  };
  ({ place, page, view, row, notice, close } = await openSidebar({ files }, { ready: '.item.hook' }));
});
afterAll(() => close?.());

it('leaves a hook on when saving is declined, and the file is discarded', async () => {
  await typeIn(LOCAL);
  await toggle();
  await screenshot(page, 'save-first');
  await dialogButton(page, 'Cancel').click();
  await expect.poll(notice).toContain('Save or discard your changes to settings.local.json');
  await screenshot(page, 'save-first-declined');
  await discardAndSaveAll();
  expect(holders()).toEqual([LOCAL]);
});

it.each([
  ['off', LOCAL, OFF],
  ['on', LOCAL, LOCAL],
  ['off', OFF, OFF],
  ['on', OFF, LOCAL],
])('switches a hook %s while %s is unsaved, and nothing is left to discard', async (state, unsaved, holder) => {
  await typeIn(unsaved);
  await toggle();
  await dialogButton(page, 'Save and Continue').click();
  await expect.poll(notice).toContain(`is ${state}`);
  expect([holders(), await unsavedTabs()]).toEqual([[holder], 0]);
  await discardAndSaveAll();
  expect(holders()).toEqual([holder]);
});

it('writes nothing when the file cannot be saved, because another program has changed it', async () => {
  await typeIn(LOCAL);
  await toggle();
  fs.writeFileSync(`${place.project}/${LOCAL}`, JSON.stringify({ model: 'theirs', ...JSON.parse(place.read(LOCAL)) }));
  await dialogButton(page, 'Save and Continue').click();
  await expect.poll(notice).toContain('Save or discard your changes to settings.local.json');
  await screenshot(page, 'save-first-conflict');
  await discardAndSaveAll();
  expect([holders(), JSON.parse(place.read(LOCAL)).model]).toEqual([[LOCAL], 'theirs']);
});

it('moves a hook into an unsaved file, and undoes that only once the file is saved or discarded', async () => {
  await typeIn(SETTINGS);
  await row('whoami').click();
  await view.locator('#file').selectOption(`${place.project}/${SETTINGS}`);
  await untilAsked(() => view.getByRole('button', { name: 'Save', exact: true }).click());
  await dialogButton(page, 'Save and Continue').click();
  await expect.poll(holders).toEqual([SETTINGS]);
  await row('Project').waitFor();

  await typeIn(SETTINGS);
  await command(page, 'Hookwright: Undo Last Edit');
  await expect.poll(notice).toContain('Save or discard your changes to settings.json');
  await discardAndSaveAll();
  expect(holders()).toEqual([SETTINGS]);
  await command(page, 'Hookwright: Undo Last Edit');
  await expect.poll(holders).toEqual([LOCAL]);
});
