import { afterAll, beforeAll, expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { play } from '../support/claude-code.mjs';
import { command as hook } from '../support/cli.mjs';
import { ALLOWING, mod } from '../support/confirm.mjs';
import { scratch } from '../support/scratch.mjs';
import {
  chooseFromMenu,
  command,
  dialogButton,
  launch,
  pickItem,
  screenshot,
  webview,
} from '../support/vscode/index.mjs';

const script = (name, more?) => hook(`"$CLAUDE_PROJECT_DIR"/${name}`, more);
const SCRIPTS = {
  'protect-env.sh': '#!/bin/sh\ngrep -q "\\.env" && { echo "Not .env" >&2; exit 2; }\nexit 0\n',
  'lint.sh': '#!/bin/sh\nexit 0\n',
  'audit.sh': '#!/bin/sh\ngrep -q loud && echo "<b>noted</b>"\nexit 0\n',
};
const PreToolUse = [
  { matcher: 'Edit', hooks: [script('protect-env.sh')] },
  { matcher: 'Bash', hooks: [script('lint.sh', { if: 'Bash(git commit *)' }), script('audit.sh')] },
];
const bash = line => ({ tool: 'Bash', input: { command: line } });
let place, editor, page, view;

const rows = async () =>
  (await view.getByRole('option').allInnerTexts()).map(text => text.replace(/\s+/g, ' ').slice(9).trim());
const click = name => view.getByRole('button', { name, exact: true }).click();
const sentence = () => view.locator('.sentence').innerText();

beforeAll(async () => {
  const files = { ...SCRIPTS, '.claude/settings.json': { hooks: { PreToolUse } } };
  place = scratch({ dir: 'my shop', files, executable: Object.keys(SCRIPTS) });
  editor = await launch({ folder: place.project, env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` } });
  page = editor.page;
  await command(page, 'Hookwright: Show Calls');
  view = await webview(page, '.calls');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('lists the calls of a real session as they arrive, and opens one to its hooks', async () => {
  await view.getByText('Tool calls and prompts appear here').waitFor();
  const write = { tool: 'Write', input: { file_path: `${place.project}/.env`, content: 'A=1' } };
  await play(place, { prompt: 'Ship it', steps: [bash('git -C . commit -h'), write, bash('echo loud')] });
  await expect
    .poll(rows)
    .toEqual([
      expect.stringMatching(/^Bash echo loud audit.sh ran lint.sh skipped \+\d/),
      'Write .env no hook matched protect-env.sh near miss',
      'Bash git -C . commit -h lint.sh near miss audit.sh matched',
      'Prompt Ship it no hook matched',
    ]);
  await screenshot(page, 'calls');

  await view.getByRole('option').first().click();
  const detail = view.getByRole('region', { name: 'Call' });
  await detail.getByText('<b>noted</b>').waitFor();
  expect(await detail.innerText()).toMatch(/"Bash\(git commit \*\)" does not match this call[^]*1 unrelated hook/);
  expect(await detail.innerText()).not.toContain('protect-env.sh');
  await screenshot(page, 'calls-open');
  await page.keyboard.press('Escape');
});

it('names a mod once below the calls, for as long as it is there', async () => {
  const note = view.getByText('the mod "pilot" may overrule');
  writeFiles(place.home, mod('.claude/skills/pilot', ALLOWING));
  await note.waitFor();
  await screenshot(page, 'calls-mod');
  writeFiles(place.home, { '.claude/skills/pilot/hooks/hooks.json': { hooks: {} } });
  await note.waitFor({ state: 'detached' });
});

it('says why a hook did not fire, fixes it, and runs it on the call that it missed', async () => {
  await command(page, "Hookwright: Show Why a Hook Didn't Fire");
  await pickItem(page, 'protect-env.sh');
  await expect
    .poll(sentence)
    .toBe('Matched 0 of the last 3 calls. 1 was a near miss: Write, which changes files as Edit does.');
  expect(await rows()).toEqual([expect.stringContaining('The matcher "Edit" does not match the tool "Write".')]);
  await screenshot(page, 'calls-why');

  await view.getByRole('button', { name: 'Change the matcher to "Edit|Write"' }).dblclick();
  await expect.poll(sentence).toMatch(/^Matched 1 of the last 3 calls\..* Its file has changed since then/);
  expect(JSON.parse(place.read('.claude/settings.json')).hooks.PreToolUse).toEqual([
    { ...PreToolUse[0], matcher: 'Edit|Write' },
    PreToolUse[1],
  ]);

  await click('Dry-run it on its latest match');
  await dialogButton(page, 'Run').click();
  const run = await webview(page, '.verdict');
  await expect.poll(() => run.locator('.verdict').innerText()).toContain('Blocked');
  expect(await rows()).toEqual([expect.stringContaining('Matched')]);
  await command(page, 'Notifications: Clear All Notifications');
});

it('asks what a call should meet before it is saved as a case, and probes it', async () => {
  await click('Show all hooks');
  await view.getByRole('option').filter({ hasText: '.env' }).click();
  await click('Save as case');
  await page.locator('.quick-input-title').getByText('What should happen?').waitFor();
  await pickItem(page, 'Block');
  await page.locator('.quick-input-message').getByText('What does this case show?').waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await pickItem(page, 'Save');
  const file = '.claude/hookwright/cases/PreToolUse.json';
  await expect
    .poll(() => place.has(file) && JSON.parse(place.read(file)).cases)
    .toMatchObject([{ input: { tool_name: 'Write', tool_input: { content: 'A=1' } }, expect: { blocked: true } }]);
  await page.getByText('The case is saved').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');

  await click('Probe');
  await page.locator('.monaco-dialog-box').getByText('protect-env.sh').waitFor();
  await dialogButton(page, 'Cancel').click();
});

it('saves the calls that are selected, by mouse or keyboard, as steps', async () => {
  const options = view.getByRole('option');
  const selected = () => view.getByRole('option', { selected: true }).count();
  await options.nth(0).click();
  await options.nth(2).click({ modifiers: ['Shift'] });
  await expect.poll(selected).toBe(3);
  await page.keyboard.press('Control+a');
  await expect.poll(selected).toBe(4);
  for (const key of ['Home', 'Shift+ArrowDown', 'Control+ArrowDown', 'Control+ArrowDown', 'Space'])
    await page.keyboard.press(key);
  await expect.poll(selected).toBe(3);
  await options.nth(1).click({ modifiers: ['Control'] });
  await view.getByText('2 calls').waitFor();
  await screenshot(page, 'calls-several');

  const naming = page.locator('.quick-input-message').getByText('What does this case show?');
  await click('Save as case');
  await naming.waitFor();
  await page.locator('.quick-input-box input').press('Escape');
  await click('Save as case');
  await naming.waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await pickItem(page, 'Save');
  const file = '.claude/hookwright/cases/sessions.json';
  await expect
    .poll(() => place.has(file) && JSON.parse(place.read(file)).cases[0].steps)
    .toMatchObject([{ prompt: 'Ship it' }, { ...bash('echo loud'), result: { stdout: 'loud' } }, { stop: 'done' }]);
  await page.getByText('The case is saved').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');
  await click('Save as case');
  await page.getByText('This case is saved already').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');
});

it('follows a hook from its row in the sidebar, and fits a narrow panel', async () => {
  await command(page, 'Hooks: Focus on Hooks View');
  const sidebar = await webview(page, '.item.hook');
  await chooseFromMenu(page, sidebar.locator('.item.hook').filter({ hasText: 'lint.sh' }), "Why Didn't It Fire?");
  await expect.poll(sentence).toContain('1 was a near miss: git with an option before "commit".');

  await view.getByRole('option').last().click();
  await command(page, 'View: Move Panel Right');
  await view.getByRole('region', { name: 'Call' }).getByText('a near miss').waitFor();
  await screenshot(page, 'calls-narrow');
  expect(await view.evaluate(() => document.body.scrollWidth - document.body.clientWidth)).toBe(0);
});
