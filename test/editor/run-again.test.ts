// The second click: the verdict is always for what is on screen.
import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import {
  chooseForHook,
  command,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const GUARD = '.claude/hooks/guard.sh';
const ONCE = `echo "$(grep -c 'active":true')$(pwd)" | grep -q ^1 && exit 0; ls dist/missing.js || exit 2`;
const FRESHLY_ALLOWED = /^Not blocked: the command goes on to the permission check\.(?![^]*(changed|unsaved))/;
let place, editor, page, view;

const verdict = () =>
  view
    .locator('.result:not(.busy) .verdict')
    .innerText({ timeout: 1000 })
    .catch(() => '');
const editorOf = name => page.locator(`.monaco-editor[data-uri$="${name}"]`);
const call = text =>
  JSON.stringify({ hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: text } });

async function run(name) {
  await command(page, 'Hookwright: Run Hook with Sample Input');
  await pickItem(page, name);
}

async function typeIn(name, text) {
  await editorOf(name).click();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(text);
}

beforeAll(async () => {
  const hooks = {
    ...settings('PreToolUse', hook(`bash ${GUARD}`), 'Bash').hooks,
    ...settings('Stop', [hook(ONCE), { type: 'prompt', prompt: 'Is it done?' }]).hooks,
  };
  place = scratch({ files: { '.claude/settings.json': { hooks }, [GUARD]: 'grep -q "rm -rf" || exit 0\nexit 2\n' } });
  const typing = {
    'editor.autoClosingBrackets': 'never',
    'editor.autoClosingQuotes': 'never',
    'editor.autoSurround': 'never',
  };
  editor = await launch({ folder: place.project, settings: { ...typing, 'files.autoSave': 'off' } });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('warns of a dangerous sample that gets through, in the verdict and in the lens', async () => {
  await openFile(page, '.claude/settings.json');
  await run('guard.sh');
  await dialogButton(page, 'Run').click();
  view = await webview(page, '.verdict');
  await expect.poll(verdict).toContain('The dangerous sample "Bash: Force push" gets through.');
  expect(await view.locator('.verdict').getAttribute('class')).toContain('tone-warning');
  expect(await view.locator('.tone-ok').count()).toBe(0);
  await page
    .locator('.codelens-decoration a', { hasText: 'Not blocked in a dry run' })
    .locator('.codicon-warning')
    .waitFor();
  await screenshot(page, 'run-missed');
});

it('marks the verdict when another hook joins the event', async () => {
  const local = `${place.project}/.claude/settings.local.json`;
  fs.writeFileSync(local, JSON.stringify(settings('PreToolUse', hook('echo second; exit 2'), 'Write|Bash')));
  await expect.poll(verdict).toContain('A hook has changed');
  fs.writeFileSync(local, JSON.stringify(settings('PreToolUse', hook('echo second; exit 2'), 'Write')));
});

it('runs what the JSON tab shows, also after the hook is chosen again', async () => {
  await view.getByLabel('command', { exact: true }).fill('ls');
  await view.getByText('Edit as JSON').click();
  await editorOf('hook-input.json').getByText('"ls"').waitFor();
  expect(await page.locator('.editor-group-container').count()).toBe(2);

  await run('guard.sh');
  await expect.poll(verdict).toMatch(FRESHLY_ALLOWED);
  await typeIn('hook-input.json', call('rm -rf build'));
  await page.keyboard.press('Control+Enter');
  await expect.poll(verdict).toMatch(/^Blocked/);

  await typeIn('hook-input.json', call('echo never run'));
  await expect.poll(verdict).toContain('The input has changed');
  await run('guard.sh');
  await expect.poll(verdict).toMatch(FRESHLY_ALLOWED);
  expect(await view.getByLabel('command', { exact: true }).inputValue()).toBe('echo never run');
});

it('keeps typed JSON for its own hook, and asks before it drops what is no input', async () => {
  const [field, sample] = [view.getByLabel('command', { exact: true }), view.getByLabel('Sample', { exact: true })];
  await typeIn('hook-input.json', call('echo for the guard'));
  await expect.poll(verdict).toContain('The input has changed');
  await run('echo second');
  await expect.poll(() => sample.inputValue()).toBe('Write: Overwrite .env');
  await editorOf('hook-input.json').getByText('"Write"').waitFor();

  await typeIn('hook-input.json', '{,');
  await expect.poll(verdict).toContain('not valid JSON');
  await run('guard.sh');
  await dialogButton(page, 'Cancel').click();
  expect(await view.locator('.subject').innerText()).toContain('echo second');
  await run('guard.sh');
  await dialogButton(page, 'Replace').click();
  await expect.poll(verdict).toMatch(FRESHLY_ALLOWED);
  expect(await field.inputValue()).toBe('echo for the guard');
  expect(await view.locator('.tone-ok').count()).toBe(0);
  await screenshot(page, 'run-let-through');
});

it('marks the verdict when the script changes, and links to the line of a crash', async () => {
  fs.writeFileSync(`${place.project}/${GUARD}`, 'set -u\necho "$NOT_SET"\n');
  await expect.poll(verdict).toContain('guard.sh has changed since this run');
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await expect.poll(verdict).toMatch(/guard\.sh crashed with exit 1: NOT_SET: unbound variable/);
  await view.getByText('guard.sh:2', { exact: true }).click();
  await typeIn('guard.sh', 'exit 2');
  await expect.poll(verdict).toContain('guard.sh has unsaved changes');
  await screenshot(page, 'run-crash');
  await page.keyboard.press('Control+S');
  await expect.poll(verdict).toContain('guard.sh has changed since this run');
  await expect.poll(verdict).not.toContain('unsaved');
});

it('marks the verdict when a file that the script loads is changed', async () => {
  const rules = `${place.project}/.claude/hooks/rules.sh`;
  fs.writeFileSync(rules, 'true\n');
  await typeIn('guard.sh', '. .claude/hooks/rules.sh; exit 2');
  await page.keyboard.press('Control+S');
  await expect.poll(() => place.read(GUARD)).toContain('rules.sh');
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await expect.poll(verdict).toMatch(/^Blocked(?![^]*changed)/);
  fs.writeFileSync(rules, 'true\ntrue\n');
  await expect.poll(verdict).toContain('rules.sh has changed since this run');
});

it('withdraws an answer whose box is emptied', async () => {
  await run('Is it done?');
  await view.getByRole('button', { name: 'No', exact: true }).click();
  await expect.poll(verdict).toMatch(/^Blocked/);
  await view.getByLabel('The answer').fill('');
  await expect.poll(verdict).toMatch(/^Depends on the answer/);

  await view.getByText('Verify Stop hook').click();
  await expect.poll(verdict).toMatch(/^Cannot tell without an answer/);
  await view.getByRole('button', { name: 'No', exact: true }).click();
  await expect.poll(verdict).toMatch(/^Would loop only if[^]*One answer stood for both passes[^]*supplied answer/);
});

it('keeps a verification in view when it goes stale, and shows commands as written in the picker', async () => {
  await command(page, 'Hookwright: Run Hook with Sample Input');
  await expect.poll(() => page.locator('.quick-input-list').innerText()).toContain(ONCE);
  await page.locator('.quick-input-box input').press('Escape');
  await chooseForHook(page, 'grep -c', 'Verify Stop Hook');
  await expect.poll(verdict).toMatch(/^Blocks once/);
  await view.getByLabel('last_assistant_message').fill('Another claim');
  await expect.poll(verdict).toMatch(/^Blocks once[^]*The input has changed/);
  await view.getByText('Verify again').click();
  await expect.poll(verdict).toMatch(/^Blocks once[^]*stop\.\s+First pass/);
  await useTheme(page, 'Dark High Contrast');
  await screenshot(page, 'run-verified-high-contrast');
});

it("asks for a hook of the tab's own event when the view has moved on to another", async () => {
  // Where the pointer was left, a hover covers the tab.
  await page.mouse.move(600, 500);
  await page.getByRole('tab', { name: 'PreToolUse.hook-input.json' }).click();
  await typeIn('hook-input.json', call('echo from the tab'));
  await page.keyboard.press('Control+Enter');
  await pickItem(page, 'guard.sh');
  await expect.poll(() => view.getByLabel('command', { exact: true }).inputValue()).toBe('echo from the tab');
  await expect.poll(verdict).toMatch(/^Blocked: the command/);
});

it('goes back to the last valid input when a broken JSON tab is closed', async () => {
  await typeIn('hook-input.json', '{,');
  await page.keyboard.press('Control+Enter');
  await expect.poll(verdict).toContain('not valid JSON');
  await page.keyboard.press('Control+S');
  await page.locator('.tab.dirty').waitFor({ state: 'detached' });
  await command(page, 'View: Close Editor');
  await expect.poll(verdict).toMatch(/^Blocked: the command/);
});

it("words a prompt hook's No for its event", async () => {
  const asking = settings('UserPromptSubmit', { type: 'prompt', prompt: 'Is it polite?' });
  fs.writeFileSync(`${place.project}/.claude/settings.local.json`, JSON.stringify(asking));
  await run('Is it polite?');
  await expect.poll(verdict).toMatch(/^Depends on the answer/);
  await view.getByRole('button', { name: 'No', exact: true }).click();
  expect(await view.getByLabel('The answer').inputValue()).toContain('condition is not met');
});
