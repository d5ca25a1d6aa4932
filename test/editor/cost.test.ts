import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { command as hook } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, dialogButton, launch, screenshot, useTheme, webview } from '../support/vscode/index.mjs';

const CONTEXT = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: 'x'.repeat(1200) },
});
const SCRIPTS = {
  'guard.sh': 'sleep 0.3',
  'audit.sh': 'grep -q broken && exit 1; exit 0',
  'advise.sh': `echo '${CONTEXT}'`,
  'upload.sh': 'true',
  'format.sh': 'sleep 0.1',
  'hang.sh': 'sleep 60',
};
const script = (name, more?) => hook(`sh ${name}`, more);
const HOOKS = {
  PreToolUse: [{ matcher: 'Bash', hooks: [script('guard.sh'), script('audit.sh')] }],
  PostToolUse: [
    { matcher: 'Bash', hooks: [script('advise.sh'), script('upload.sh', { async: true })] },
    { matcher: 'Edit|Write', hooks: [script('format.sh')] },
  ],
  PreCompact: [{ hooks: [script('hang.sh')] }],
};
let place, editor, page, view;

const claudeRuns = (flags, ...lines) =>
  play(place, {
    args: [...flags, '--allowedTools', 'Bash'],
    steps: lines.map(line => ({ tool: 'Bash', input: { command: line } })),
  });
const tab = name => view.getByText(name, { exact: true }).press('Enter');
const textOf = async locator => (await locator.innerText()).replace(/\s+/g, ' ');
const wait = kind => view.locator('.wait').filter({ hasText: kind });
const row = name => view.locator('tbody').filter({ hasText: name });

beforeAll(async () => {
  place = scratch({ files: { ...SCRIPTS, '.claude/settings.json': { hooks: HOOKS } } });
  // The terminal's text can be read only when it is not drawn on a canvas.
  const settings = { 'terminal.integrated.gpuAcceleration': 'off' };
  editor = await launch({ folder: place.project, settings, env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` } });
  page = editor.page;
  await command(page, 'Hookwright: Show Hook Outcomes');
  view = await webview(page, '.toolbar');
  await command(page, 'View: Toggle Maximized Panel');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('measures the hooks of a typical edit before any session, and stops on a cancel', async () => {
  await tab('By hook');
  await expect.poll(() => textOf(wait('edit'))).toContain('not known No time is known for format.sh.');
  await wait('edit').getByRole('button').click();
  await dialogButton(page, 'Run').click();
  await expect.poll(() => textOf(wait('edit'))).toMatch(/\+[\d.]+ m?s From measured times\.$/);
  expect(await textOf(row('format.sh'))).toMatch(/^format\.sh PostToolUse measured 5 0 /);

  await row('hang.sh').getByRole('button').click();
  await page.locator('.notification-toast').filter({ hasText: 'Measuring hang.sh' }).getByText('Cancel').click();
  await expect.poll(() => row('hang.sh').getByRole('button').isEnabled()).toBe(true);
  expect(await textOf(row('hang.sh'))).toContain('no record');
  await screenshot(page, 'cost-measured');

  fs.writeFileSync(`${place.project}/format.sh`, 'true');
  await expect.poll(() => textOf(row('format.sh'))).toContain('no record');
});

it('shows silent runs and their cost once a session writes a debug log', async () => {
  await claudeRuns(['--debug=hooks'], 'echo a', 'echo b');
  await expect.poll(() => textOf(row('guard.sh'))).toMatch(/^guard\.sh PreToolUse recorded 2 0 0 /);
  await expect.poll(() => textOf(row('advise.sh'))).toMatch(/recorded 2 .* 2,400 chars/);
  expect(await textOf(wait('Bash call'))).toMatch(/: \+[\d.]+ m?s From recorded times\.$/);
  expect(await view.locator('.debug-hint').count()).toBe(0);
  await row('guard.sh').getByRole('button', { name: 'Measure' }).click();
  await row('guard.sh').getByText('measured').waitFor();
  await useTheme(page, 'Dark Modern');
  await screenshot(page, 'cost');

  await row('guard.sh').getByRole('button', { name: 'guard.sh' }).click();
  await expect.poll(() => textOf(view.locator('.detail'))).toMatch(/Only the debug log tells of this run.*echo b/);
  await screenshot(page, 'cost-silent-run');
});

it('types the command for a debug log into a terminal', async () => {
  await claudeRuns([], 'echo c');
  await view.getByRole('button', { name: 'Start claude --debug=hooks' }).click();
  await expect.poll(() => page.locator('.terminal-wrapper').first().innerText()).toContain('claude --debug=hooks');
  await screenshot(page, 'cost-terminal');
});

it('keeps the count of unseen failures through a reload', async () => {
  const failures = text => page.locator('.statusbar').getByText(text);
  await claudeRuns([], 'echo broken');
  await failures('1 hook failure').waitFor();
  await Promise.all([page.waitForEvent('load'), command(page, 'Developer: Reload Window')]);
  await failures('1 hook failure').waitFor();
  await claudeRuns(['--debug=hooks'], 'echo broken');
  await failures('2 hook failures').click();
  await failures('hook failure').waitFor({ state: 'hidden' });
});
