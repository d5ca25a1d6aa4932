import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { command as hook } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { append, hookLine, transcriptPath } from '../support/transcripts.mjs';
import {
  chooseForHook,
  command,
  dialogButton,
  launch,
  pickItem,
  screenshot,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const script = (name, more?) => hook(`"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`, more);
const DENY = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'Policy' },
});
const SCRIPTS = {
  '.claude/hooks/guard.sh':
    '#!/bin/sh\ngrep -q -e --force && { echo "Force pushes are not allowed" >&2; exit 2; }\nexit 0\n',
  '.claude/hooks/audit.sh': '#!/bin/sh\ngrep -q audit && { echo "<b>No</b> audit log" >&2; exit 1; }\nexit 0\n',
  '.claude/hooks/slow.sh': '#!/bin/sh\nsleep 5\n',
};
const HOOKS = [
  script('guard.sh'),
  script('audit.sh'),
  script('slow.sh', { timeout: 0.5, if: 'Bash(echo slow)' }),
  hook(`echo '${DENY}'`, { if: 'Bash(echo deny)' }),
];
let place, editor, page, view;

const claudeRuns = (...lines) =>
  play(place, { steps: lines.map(line => ({ tool: 'Bash', input: { command: line } })) });
const rows = async () =>
  (await view.getByRole('option').allInnerTexts()).map(text => text.replace(/\s+/g, ' ').slice(9));
const choose = text => view.getByRole('option').filter({ hasText: text }).last().click();
const click = name => view.getByRole('button', { name, exact: true }).click();

beforeAll(async () => {
  const settings = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: HOOKS }] } };
  place = scratch({
    dir: 'my shop',
    files: { ...SCRIPTS, '.claude/settings.json': settings },
    executable: Object.keys(SCRIPTS),
  });
  editor = await launch({ folder: place.project, env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` } });
  page = editor.page;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await command(page, 'Hookwright: Show Hook Outcomes');
  view = await webview(page, '.empty');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('starts empty, and says how to see silent runs', async () => {
  await view.getByText('succeeds silently shows only while Claude Code writes a debug log').waitFor();
});

it('shows a block, a failure and a timeout from real Claude Code as they arrive', async () => {
  await claudeRuns('echo quiet', 'echo push --force', 'echo audit', 'echo slow', 'echo deny');
  await expect
    .poll(rows)
    .toEqual([
      'Blocked PreToolUse Bash echo deny not named Policy',
      expect.stringMatching(/^Timed out PreToolUse Bash echo slow slow\.sh \d+ ms Timed out after 0.5 s$/),
      expect.stringMatching(/^Failed PreToolUse Bash echo audit audit\.sh 1 \d+ ms <b>No<\/b> audit log$/),
      'Blocked PreToolUse Bash echo push --force guard.sh 2 Force pushes are not allowed',
    ]);
  await screenshot(page, 'outcomes');
});

it('explains a failure, clicks through to its hook, and shows the result in the lens', async () => {
  await choose('audit.sh');
  await expect.poll(() => view.locator('.detail').innerText()).toContain('audit.sh exited 1, and only exit 2 blocks.');
  await click('Go to hook');
  await expect.poll(() => page.locator('.statusbar').innerText()).toContain('Ln 11,');
  await page.locator('.codelens-decoration').getByText('Timed out').waitFor();
  await useTheme(page, 'Dark Modern');
  await screenshot(page, 'outcomes-detail');
});

it('copies a row', async () => {
  await click('Copy (Ctrl+C)');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/\terror\tPreToolUse\tBash\techo audit\t/);
});

it('offers the candidates for a hook that the transcript does not name', async () => {
  await choose('echo deny');
  await click('Go to hook…');
  await expect.poll(() => page.locator('.quick-input-list .monaco-list-row').count()).toBe(3);
  await pickItem(page, 'echo');
  await expect.poll(() => page.locator('.statusbar').innerText()).toContain('Ln 21,');
});

it('runs again with a past input, and lists that as a dry run', async () => {
  await choose('guard.sh');
  await click('Run again with this input');
  await dialogButton(page, 'Run').click();
  const run = await webview(page, '.verdict');
  await expect.poll(() => run.locator('.verdict').innerText()).toContain('Blocked');
  expect(await run.getByLabel('command', { exact: true }).inputValue()).toBe('echo push --force');
  await expect.poll(async () => (await rows())[0]).toMatch(/^Blocked .*dry run ?guard\.sh/);
});

it('saves an outcome as a case', async () => {
  await click('Save as case');
  await page.locator('.quick-input-message').getByText('What does this case show?').waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await pickItem(page, 'Save');
  const file = '.claude/hookwright/cases/PreToolUse.json';
  await expect.poll(() => place.has(file)).toBe(true);
  expect(JSON.parse(place.read(file)).cases).toEqual([
    {
      name: 'blocks echo push --force',
      event: 'PreToolUse',
      input: { tool_name: 'Bash', tool_input: { command: 'echo push --force' } },
      only: 'guard.sh',
      expect: { blocked: true, claudeSees: ['Force pushes are not allowed'], hookError: false },
    },
  ]);
  await page.getByText('The case is saved').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');
});

it('saves no case twice, asks what a failed hook should do, and keeps what the file gained meanwhile', async () => {
  await click('Save as case');
  await page.getByText('This case is saved already').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');

  await choose('audit.sh');
  await click('Save as case');
  await page.locator('.quick-input-title').getByText('What should happen?').waitFor();
  await screenshot(page, 'what-should-happen');
  await pickItem(page, 'Block');
  await page.locator('.quick-input-message').getByText('What does this case show?').waitFor();
  await page.locator('.quick-input-box input').press('Enter');
  await page.locator('.multiDiffEditor').getByText('hookError').first().waitFor();
  const file = `${place.project}/.claude/hookwright/cases/PreToolUse.json`;
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('blocks echo push --force', 'renamed'));
  await pickItem(page, 'Save');
  await expect
    .poll(() => JSON.parse(fs.readFileSync(file, 'utf8')).cases)
    .toMatchObject([{ name: 'renamed' }, { name: 'blocks echo audit', only: 'audit.sh', expect: { blocked: true } }]);
  await page.getByText('The case is saved').first().waitFor();
  await command(page, 'Notifications: Clear All Notifications');
});

it('runs a guard on history, after asking', async () => {
  await choose('guard.sh');
  await click('Run on history');
  await expect
    .poll(() => page.locator('.monaco-dialog-box').innerText())
    .toContain('Run guard.sh on 5 past tool calls?');
  await dialogButton(page, 'Run').click();
  await expect
    .poll(() => page.locator('.quick-input-widget').innerText())
    .toMatch(/guard\.sh would block 1 of 5 calls[^]*echo push --force/);
  await screenshot(page, 'try-on-history');
  await page.keyboard.press('Escape');
  await command(page, 'View: Close All Editors');
  await command(page, 'Notifications: Clear All Notifications');
});

it('stops a run on history when it is cancelled', async () => {
  const file = `${place.project}/.claude/hooks/guard.sh`;
  fs.writeFileSync(file, '#!/bin/sh\nsleep 60\n');
  await chooseForHook(page, 'guard.sh', 'Run on History');
  await dialogButton(page, 'Run').click();
  await page.locator('.notification-toast').filter({ hasText: 'Running guard.sh' }).last().getByText('Cancel').click();
  await page.getByText('cancelled with 5 left').first().waitFor();
  fs.writeFileSync(file, SCRIPTS['.claude/hooks/guard.sh']);
  await command(page, 'Notifications: Clear All Notifications');
});

it("goes to a dry run's hook after its file has changed", async () => {
  const file = `${place.project}/.claude/settings.json`;
  fs.writeFileSync(file, `\n\n${fs.readFileSync(file, 'utf8')}`);
  await choose('dry run');
  await expect
    .poll(async () => {
      await click('Go to hook');
      return page.locator('.statusbar').innerText();
    })
    .toContain('Ln 9,');
});

it('filters by result and by text, and pauses', async () => {
  await view.getByLabel('Filter outcomes').fill('failed');
  await expect.poll(rows).toEqual([expect.stringContaining('audit.sh')]);
  await view.getByLabel('Filter outcomes').fill('');
  await click('Failed');
  await expect.poll(rows).toHaveLength(2);
  await view.getByLabel('Filter outcomes').fill('audit');
  await expect.poll(rows).toHaveLength(1);
  await click('Pause');
  await claudeRuns('echo audit 2', 'echo audit 3');
  await view.getByText('Paused, 2 new').waitFor();
  expect(await rows()).toHaveLength(1);
  await click('Resume');
  await expect.poll(rows).toHaveLength(3);
  await view.getByLabel('Filter outcomes').fill('');
  await click('All');
});

it('points out a guard that keeps failing open', async () => {
  await click('By hook');
  await expect
    .poll(() => view.locator('tbody').first().innerText())
    .toMatch(/audit\.sh\s+PreToolUse\s+partly recorded\s+3\s+0\s+3[^]*Keeps failing open/);
  await screenshot(page, 'outcomes-by-hook');
  await click('Outcomes');
});

it('counts failures in the status bar while the panel is out of sight', async () => {
  await command(page, 'View: Toggle Panel Visibility');
  await claudeRuns('echo audit 4', 'echo --force');
  await page.locator('.statusbar').getByText('1 hook failure').click();
  await expect.poll(async () => (await rows())[1]).toContain('echo audit 4');
  await expect.poll(() => page.locator('.statusbar').innerText()).not.toContain('hook failure');
});

it('clears and restores the view, counts unreadable lines, and scrolls through thousands of rows', async () => {
  const before = await rows();
  await click('Clear the view');
  await view.locator('.empty').waitFor();
  await screenshot(page, 'outcomes-cleared');
  await click(`Show ${before.length} cleared`);
  await expect.poll(rows).toEqual(before);
  await click('Clear the view');
  await view.locator('.empty').waitFor();
  const lines = Array.from({ length: 3000 }, (_, index) => hookLine(place.project, `row ${index}.`));
  append(transcriptPath(place), `${lines.join('')}broken\n`);
  await view.getByText('1 transcript line could not be read').waitFor();
  await view.getByRole('listbox').press('End');
  await expect.poll(() => view.locator('[aria-selected=true]').textContent()).toContain('row 0.');
});
