// A newcomer who cancels, lacks a tool, and follows the walkthrough.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratch } from '../support/scratch.mjs';
import {
  addStopGate,
  answer,
  command,
  dialogButton,
  launch,
  pickItem,
  screenshot,
  webview,
} from '../support/vscode/index.mjs';

let place, editor, page;

const input = () => page.locator('.quick-input-box input');
const listed = text => page.locator('.quick-input-list').getByText(text).filter({ visible: true }).first().waitFor();
const toasts = () => page.locator('.notifications-toasts');

async function expectTicked(...steps) {
  await command(page, 'Welcome: Open Walkthrough...');
  await pickItem(page, 'Get Started with Hookwright');
  await page.locator('.getting-started-step').getByText('Save a case', { exact: true }).waitFor();
  const ticked = page.locator('.getting-started-step:has(.codicon.complete) .step-title');
  await expect.poll(() => ticked.allInnerTexts()).toEqual(steps);
}

beforeAll(async () => {
  place = scratch({ files: { 'dist/app.js': 'built' } });
  editor = await launch({ folder: place.project });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('warns of a missing formatter, goes back to the typed answer, and ticks nothing on Escape', async () => {
  await expectTicked();
  await page.locator('.getting-started-step').getByText('Add a Recipe', { exact: true }).click();
  await pickItem(page, 'Format the edited file');
  await answer(page, 'The formatter', 'no-such-formatter -w');
  await answer(page, 'The endings');
  await listed('"no-such-formatter" was not found');
  await screenshot(page, 'recipe-warning');
  await pickItem(page, 'Go Back');
  await expect.poll(() => input().inputValue()).toBe('no-such-formatter -w');
  await input().press('Escape');
  await page.locator('.getting-started-step').getByText('Run it', { exact: true }).waitFor();
  await expectTicked();
  expect(place.has('.claude')).toBe(false);
});

it('keeps a gate when its preview is cancelled, and asks before it is discarded', async () => {
  await addStopGate(page);
  await answer(page, 'What does Claude claim', 'the build exists');
  await pickItem(page, 'Add a file');
  await answer(page, 'must exist', 'dist/*.js');
  await answer(page, 'newer than');
  await answer(page, 'A short reason');
  await pickItem(page, 'Try the proofs');
  await dialogButton(page, 'Run').click();
  await listed('does not replace CI');
  await input().press('Escape');
  await listed('Try the proofs');
  await page.keyboard.press('Escape');
  await dialogButton(page, 'Discard').waitFor();
  await screenshot(page, 'gate-discard');
  await dialogButton(page, 'Cancel').click();
  await pickItem(page, 'Try the proofs');
  await listed('does not replace CI');
  await pickItem(page, 'Install');
  await toasts().getByText('Installed: Stop gate').waitFor();
  expect(place.read('.claude/hooks/stop-gate-build-exists.mjs')).toContain('dist/*.js');
});

it('ticks the steps that were done', async () => {
  await toasts().locator('.monaco-button').getByText('Run It', { exact: true }).click();
  await (await webview(page, '.verdict')).getByText('Save as case').click();
  await answer(page, 'What does this case show?');
  await page.locator('.multiDiffEditor').waitFor();
  await pickItem(page, 'Save');
  await toasts().getByText('The case is saved').waitFor();
  await expectTicked('Add a recipe', 'Run it', 'Save a case');
  await screenshot(page, 'walkthrough-ticks');
  await page.locator('.getting-started-step').getByText('Watch outcomes', { exact: true }).click();
  await page.locator('.getting-started-step').getByText('Show Hook Outcomes').click();
  await expectTicked('Add a recipe', 'Run it', 'Watch outcomes', 'Save a case');
});
