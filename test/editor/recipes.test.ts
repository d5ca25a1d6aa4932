import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { modelEnv } from '../support/claude-code.mjs';
import { scratch } from '../support/scratch.mjs';
import { scriptedModel } from '../support/scripted-model.mjs';
import {
  addStopGate,
  answer,
  chooseForHook,
  command,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  webview,
} from '../support/vscode/index.mjs';

const RULES = '.claude/hookwright/guardrails.json';
let place, model, editor, page;

const toast = label => page.locator('.notifications-toasts .monaco-button').getByText(label, { exact: true }).click();
const summary = () => page.locator('.result-summary').innerText();
const verdict = async () => (await webview(page, '.verdict')).locator('.result:not(.busy) .verdict').innerText();

beforeAll(async () => {
  place = scratch({ dir: 'my shop', files: { 'src/cart.js': '' } });
  model = await scriptedModel({ verdict: '{"ok":false,"reason":"The docs are left"}' });
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC } = modelEnv(
    place,
    model.port,
  );
  editor = await launch({
    folder: place.project,
    env: { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC },
    settings: { 'testing.saveBeforeTest': false },
    machineSettings: { 'hookwright.claudePath': process.env.CLAUDE_CODE_BIN },
  });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  model.close();
  place.remove();
});

it('previews a recipe from the sidebar, and writes nothing until it is installed', async () => {
  await command(page, 'Hooks: Focus on Hooks View');
  await (await webview(page, '.welcome')).getByText('start from a recipe').click();
  await page.getByText('Block destructive commands').waitFor();
  await screenshot(page, 'recipes');
  await pickItem(page, 'Block destructive commands');
  await page.locator('.multiDiffEditor').getByText('onFailure').waitFor();
  await page.locator('.quick-input-list').getByText('catches accidents').waitFor();
  await screenshot(page, 'recipe-preview');
  expect(place.has('.claude')).toBe(false);
  await pickItem(page, 'Install');
  await expect.poll(() => place.has('.claude/settings.json')).toBe(true);
  await expect.poll(() => page.locator('.multiDiffEditor').count()).toBe(0);
});

it('runs its cases green in the Test Explorer, and red once the rule is gone', async () => {
  await toast('Run Its Cases');
  await dialogButton(page, 'Run').click();
  await expect.poll(summary).toContain('11/11');
  const rules = place.read(RULES);
  fs.writeFileSync(`${place.project}/${RULES}`, JSON.stringify({ version: 1, guardrails: [] }));
  await command(page, 'Test: Run All Tests');
  await expect.poll(summary).toContain('3/11');
  await page.locator('.test-explorer .codicon-testing-failed-icon').first().waitFor();
  await screenshot(page, 'cases-red');
  fs.writeFileSync(`${place.project}/${RULES}`, rules);
  await command(page, 'View: Close All Editors');
});

it('runs cases against unsaved hooks, and says so', async () => {
  await openFile(page, '.claude/settings.json');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.type('{}');
  await command(page, 'Test: Run All Tests');
  await expect.poll(summary).toContain('0/11');
  await page.getByText('This uses your unsaved changes to settings.json').first().waitFor();
  await screenshot(page, 'cases-unsaved');
  await openFile(page, '.claude/settings.json');
  await command(page, 'File: Revert File');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  expect(place.read('.claude/settings.json')).toContain('guardrails.cjs');
  await command(page, 'View: Close All Editors');
});

it('does not add a recipe twice', async () => {
  await command(page, 'Hookwright: Add a Recipe');
  await pickItem(page, 'Block destructive commands');
  await page.getByText('This recipe is already here').first().waitFor();
  expect(place.read('.claude/settings.json').match(/guardrails\.cjs/g)).toHaveLength(1);
  await command(page, 'Notifications: Clear All Notifications');
});

it('saves a run as a case, after showing it', async () => {
  await command(page, 'Hookwright: Run Hook with Sample Input');
  await pickItem(page, 'guardrails.cjs');
  const run = await webview(page, '.verdict');
  await run.getByLabel('command', { exact: true }).fill(`git -C "${place.project}" push -f https://me:hunter22@host`);
  await page.keyboard.press('Enter');
  await expect.poll(verdict).toContain('Blocked');
  await run.getByText('Save as case').click();
  await answer(page, 'What does this case show?', 'blocks -f');
  await page.locator('.multiDiffEditor').getByText('claudeSees').waitFor();
  await pickItem(page, 'Save');
  await toast('Run Cases');
  await expect.poll(summary).toContain('1/1');
  expect(JSON.parse(place.read('.claude/hookwright/cases/PreToolUse.json')).cases).toMatchObject([
    {
      name: 'blocks -f',
      input: { tool_input: { command: 'git -C "<project>" push -f https://me:••••••@host' } },
      expect: { blocked: true },
    },
  ]);
});

it('builds a Stop gate, warns that a proof fails, and verifies all three branches', async () => {
  await addStopGate(page);
  await answer(page, 'What does Claude claim', 'the build exists');
  await pickItem(page, 'Add a file');
  await answer(page, 'must exist', 'dist/app.js');
  await answer(page, 'newer than', 'src');
  await answer(page, 'A short reason');
  await page.getByText('Try the proofs').waitFor();
  await screenshot(page, 'gate-builder');
  await pickItem(page, 'Try the proofs');
  await expect.poll(() => page.locator('.monaco-dialog-box').innerText()).toContain('dist/app.js: missing');
  await dialogButton(page, 'Go On').click();
  await page.locator('.quick-input-list').getByText('does not replace CI').waitFor();
  await pickItem(page, 'Install');
  await expect.poll(() => place.read('.claude/settings.json')).toContain('stop-gate-build-exists.mjs');

  await chooseForHook(page, 'stop-gate-build-exists.mjs', 'Verify Stop Hook');
  await expect
    .poll(verdict)
    .toMatch(/Blocks once[^]*The proofs hold\s+Not blocked[^]*A proof fails\s+Blocked[^]*second pass\s+Not blocked/);
  await screenshot(page, 'verify-stop');
});

it('asks the model about a prompt hook only on the click', async () => {
  await command(page, 'Notifications: Clear All Notifications');
  await command(page, 'Hookwright: Add a Recipe');
  await page.locator('.quick-input-box input').fill('done');
  await pickItem(page, 'Check before');
  await pickItem(page, 'With a prompt hook');
  await answer(page, 'What must be true', 'the work is done');
  await pickItem(page, 'Install');
  await toast('Run It');
  await expect.poll(verdict).toContain('Depends on the answer');
  expect(model.requests.asides).toEqual([]);
  await (await webview(page, '.answer')).getByRole('button', { name: 'Ask the model' }).click();
  await expect.poll(verdict).toMatch(/Blocked[^]*approximates the real call/);
  await screenshot(page, 'ask-model');
});

it('offers to replace a guard of an earlier release, and carries its patterns over', async () => {
  const script = '.claude/hooks/protect-files.mjs';
  const released = fs.readFileSync('test/fixtures/released/protect-files-0.1.0.txt', 'utf8');
  fs.writeFileSync(`${place.project}/${script}`, released.replace("['.env']", JSON.stringify(['vault'], null, 2)));
  const settings = JSON.parse(place.read('.claude/settings.json'));
  const handler = { type: 'command', command: 'node', args: [`\${CLAUDE_PROJECT_DIR}/${script}`] };
  settings.hooks.PreToolUse.push({ matcher: 'Edit|Write', hooks: [handler] });
  fs.writeFileSync(`${place.project}/.claude/settings.json`, JSON.stringify(settings, null, 2));

  await command(page, 'Hookwright: Add a Recipe');
  await pickItem(page, 'Protect files from edits');
  await page.locator('.quick-input-list').getByText('takes the place of protect-files.mjs').waitFor();
  await screenshot(page, 'recipe-replace');
  await pickItem(page, 'Replace');
  await expect.poll(() => place.read('.claude/settings.json')).not.toContain(script);
  expect(JSON.parse(place.read(RULES)).guardrails[1].changes).toEqual(['vault']);
});
