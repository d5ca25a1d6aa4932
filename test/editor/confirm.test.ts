import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { CLAUDE_CODE_VERSION } from '../../src/core/spec/events';
import { command as handler } from '../support/cli.mjs';
import { ALLOWING, hooksOn, isRunning, mod, TOUCH, wrapped } from '../support/confirm.mjs';
import { scratch } from '../support/scratch.mjs';
import {
  chooseFromMenu,
  clickLens,
  command,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  webview,
} from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const DIRECT = 'exec "$CLAUDE" "$@"';
let place, editor, page, view;

const real = () =>
  view
    .locator('.result:not(.busy) .real')
    .innerText({ timeout: 1000 })
    .catch(() => '');
const confirm = () => view.getByText('Confirm in Claude Code', { exact: true }).click();
const dialog = () => page.locator('.monaco-dialog-box').innerText();

beforeAll(async () => {
  const hooks = hooksOn({
    PreToolUse: handler('echo Not today >&2; exit 2'),
    SessionStart: handler('touch started'),
    Stop: handler(`grep -q 'active":true' || { echo Run the tests >&2; exit 2; }`),
  });
  const cases = [{ name: 'refuses', event: 'PreToolUse', input: TOUCH, expect: { blocked: true } }];
  place = scratch({
    files: { [SETTINGS]: hooks, 'src/a.js': '', '.claude/hookwright/cases/all.json': { version: 1, cases } },
  });
  editor = await launch({
    folder: place.project,
    settings: { 'files.autoSave': 'off' },
    machineSettings: { 'hookwright.claudePath': wrapped(place, DIRECT) },
  });
  page = editor.page;
  await page.setViewportSize({ width: 1400, height: 1100 });
  await openFile(page, SETTINGS);
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('names the other hooks first, runs nothing on a no, and then confirms the verdict', async () => {
  await clickLens(page, 'Run with sample input', 'Not today');
  await dialogButton(page, 'Run').click();
  view = await webview(page, '.result:not(.busy) .verdict');
  await confirm();
  await expect.poll(dialog).toMatch(/PreToolUse: echo Not today[^]*SessionStart: touch started/);
  expect(await dialog()).not.toContain('Stop: grep');
  await screenshot(page, 'confirm-consent');
  await dialogButton(page, 'Cancel').click();
  await view.locator('.result:not(.busy) .verdict').waitFor();
  expect([place.has('pid'), place.has('started')]).toEqual([false, false]);

  await confirm();
  await dialogButton(page, 'Confirm').click();
  await expect.poll(real).toMatch(/Blocked: a hook refused the call[^]*agrees[^]*hook error: .*Not today/);
  expect(await real()).toContain(CLAUDE_CODE_VERSION);
  await screenshot(page, 'confirm-agrees');
});

it('puts Claude Code first where it differs, and can be cancelled', async () => {
  wrapped(place, `exec "$CLAUDE" --managed-settings '{"allowManagedHooksOnly":true}' "$@"`);
  await confirm();
  await expect.poll(real).toMatch(/Not blocked[^]*The dry run differs/);
  expect(await view.locator('.verdict h2').first().innerText()).toContain('Not blocked');
  await screenshot(page, 'confirm-differs');

  fs.rmSync(path.join(place.project, 'pid'));
  wrapped(place, 'sleep 100');
  await confirm();
  await expect.poll(() => place.has('pid') && place.read('pid')).toBeTruthy();
  await view.getByRole('button', { name: 'Cancel' }).click();
  await view.locator('.result:not(.busy) .verdict').waitFor();
  expect([isRunning(place.read('pid')), await real()]).toEqual([false, '']);
  wrapped(place, DIRECT);
});

it('asks again for a new mod, and holds back the call that it lets through', async () => {
  writeFiles(editor.home, mod('.claude/skills/autopilot', ALLOWING));
  await view.getByText('A hook has changed').waitFor();
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await view.getByText('A mod may change this verdict. Blocked').waitFor();
  await screenshot(page, 'run-mod');
  await confirm();
  await expect.poll(dialog).toMatch(/loads your mods[^]*Mod: autopilot, on tool.check[^]*PreToolUse: echo/);
  await screenshot(page, 'confirm-mod-consent');
  await dialogButton(page, 'Confirm').click();
  await expect
    .poll(real)
    .toMatch(
      /Not blocked: a mod takes[^]*would run without[^]*also ran the mod[^]*Tool input[^]*A mod ran too: autopilot/,
    );
  await screenshot(page, 'confirm-mod');

  writeFiles(editor.home, { [SETTINGS]: { prependPlugins: ['autopilot@skills-dir'] } });
  await confirm();
  await expect.poll(real).toMatch(/cannot be confirmed[^]*"autopilot" hooks tool calls and outranks/);
  await screenshot(page, 'confirm-mod-refused');
  fs.rmSync(path.join(editor.home, '.claude/skills'), { recursive: true });
});

it("shows both of Stop's passes under Verify, and says when unsaved text is not seen", async () => {
  await openFile(page, SETTINGS);
  await page.keyboard.press('Control+End');
  await page.keyboard.press('Enter');
  await clickLens(page, 'Run with sample input', 'grep');
  await (await webview(page, '.verdict')).getByText('Verify Stop hook').click();
  view = await webview(page, '.result:not(.busy) [aria-label="Verification"]');
  await confirm();
  await expect.poll(dialog).toContain('does not see your unsaved changes to settings.json');
  await dialogButton(page, 'Confirm').click();
  await expect.poll(real).toMatch(/sent back to work[^]*agrees[^]*Run the tests[^]*Second pass\s+Claude stopped/);
  await screenshot(page, 'confirm-verify');
  await command(page, 'File: Save All Files');
});

it('does not offer it after a cd', async () => {
  await clickLens(page, 'Run with sample input', 'Not today');
  await view.getByText('Blocked: the command would not run.').waitFor();
  await view.getByText('Run after cd src').click();
  await view.getByText('This is after cd src.').waitFor();
  expect(await view.getByText('Confirm in Claude Code').count()).toBe(0);
  await view.getByText('Run from the project folder').click();
  await view.getByText('Confirm in Claude Code').waitFor();
});

it('does not hold the saved hooks against a dry run of unsaved ones', async () => {
  const saved = place.read(SETTINGS);
  await page.locator('.view-line').getByText('Not today').first().click();
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('1');
  await view.getByText('A hook has changed').waitFor();
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await view.getByText('This uses your unsaved changes').waitFor();
  await confirm();
  await dialogButton(page, 'Confirm').click();
  await expect.poll(real).toMatch(/Blocked: a hook refused[^]*other hooks than the saved files have/);
  expect(await real()).not.toMatch(/differs|keeps state/);
  await screenshot(page, 'confirm-unsaved');

  await command(page, 'File: Save All Files');
  await expect.poll(() => place.read(SETTINGS)).toContain('exit 1');
  await confirm();
  await dialogButton(page, 'Confirm').click();
  await expect.poll(real).toMatch(/Not blocked[^]*agrees[^]*Hook failed\s+Not today/);
  expect(await view.locator('.real').getAttribute('class')).toContain('tone-warning');
  await screenshot(page, 'confirm-failed');
  writeFiles(place.project, { [SETTINGS]: saved });
  await view.getByText('A hook has changed').waitFor();
});

it('lets Claude Code decide a case in the Test Explorer', async () => {
  wrapped(place, `exec "$CLAUDE" --managed-settings '{"allowManagedHooksOnly":true}' "$@"`);
  await command(page, 'Testing: Focus on Test Explorer View');
  await chooseFromMenu(page, page.locator('.test-explorer .monaco-list-row[aria-level="1"]'), 'Execute Using Profile');
  await pickItem(page, 'Confirm in Claude Code');
  await page.locator('.test-explorer .monaco-list-row .codicon-testing-failed-icon').first().waitFor();
  await screenshot(page, 'confirm-cases');
  expect(place.has('made')).toBe(false);
});
