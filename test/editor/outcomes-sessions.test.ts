import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { command as hook } from '../support/cli.mjs';
import { until } from '../support/scenes/background.mjs';
import { atTerminal, ENTER } from '../support/scenes/terminal.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, launch, pickItem, screenshot, webview } from '../support/vscode/index.mjs';

const bash = line => ({ tool: 'Bash', input: { command: line } });
const script = name => hook(`sh {{HOME}}/${name}`);
const SCRIPTS = {
  'guard.sh': 'grep -q "echo forbidden" && { echo "Not that" >&2; exit 2; }; exit 0',
  'audit.sh': 'grep -o "echo [a-z]*"; exit 0',
  'notify.sh': 'touch "$HOME/asked"',
  'check.sh': 'grep -q broken && exit 1; exit 0',
};
const SHOP = {
  PreToolUse: [{ matcher: 'Bash', hooks: [script('guard.sh')] }],
  PermissionRequest: [{ hooks: [script('notify.sh')] }],
  PostToolUse: [{ matcher: 'Bash', hooks: [script('audit.sh')] }],
};
let place, editor, page, view;

const startedIn = folder => ({ ...place, project: `${place.project}/${folder}` });
const textsOf = async locator => (await locator.allInnerTexts()).map(text => text.replace(/\s+/g, ' ').trim());
const rows = async () => (await textsOf(view.getByRole('option'))).map(text => text.slice(9));
const tab = name => view.getByRole('button', { name, exact: true }).click();
const failures = () => page.locator('.statusbar').getByText('hook failure');

beforeAll(async () => {
  place = scratch({
    files: {
      'shop/app/.claude/settings.json': { hooks: SHOP },
      'shop/app/web/a': '',
      'blog/app/.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [script('guard.sh')] }] } },
    },
    home: { ...SCRIPTS, '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [script('check.sh')] }] } } },
  });
  const folders = ['shop/app', 'shop/app/web', 'blog/app'].map(folder => startedIn(folder).project);
  editor = await launch({ folders, env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` } });
  page = editor.page;
  await command(page, 'Hookwright: Show Calls');
  view = await webview(page, '.calls');
  await command(page, 'View: Toggle Maximized Panel');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('follows an interactive session through parallel calls and a permission prompt', async () => {
  const rowOf = async text => (await rows()).find(row => row.includes(text));
  await atTerminal(startedIn('shop/app'), {
    args: ['--permission-mode', 'default', '--debug=hooks'],
    steps: [['echo one', 'echo forbidden', 'echo two'].map(bash), bash('touch made')],
    async person({ sees, press, requests }) {
      await sees('Do you want to proceed?');
      await until('the PermissionRequest hook', () => fs.existsSync(`${place.home}/asked`));
      await expect.poll(() => rowOf('touch made')).toContain('guard.sh ran');
      expect(await rowOf('touch made')).toContain('audit.sh skipped');
      await screenshot(page, 'sessions-asking');
      press(ENTER);
      await until('its last turn', () => requests.turns.length === 3);
      await expect.poll(() => rowOf('touch made')).toMatch(/notify\.sh ran.*audit\.sh ran/);
    },
  });
  expect(place.has('shop/app/made')).toBe(true);
  expect(await rowOf('echo forbidden')).toContain('guard.sh ran, blocked');
  // The log does not say which of the parallel calls a silent run belongs to.
  for (const call of ['echo one', 'echo two'])
    expect(await rowOf(call)).toMatch(/^(?=.*audit\.sh ran)(?=.*guard\.sh (ran|matched))/);
  await screenshot(page, 'sessions-calls');

  await tab('Outcomes');
  const runsOf = async name => (await rows()).filter(row => row.includes(name));
  await expect.poll(() => runsOf('guard.sh')).toHaveLength(4);
  expect(await runsOf('notify.sh')).toHaveLength(1);
  const echoed = (await runsOf('audit.sh')).flatMap(row => row.match(/echo \w+/g)?.join() ?? []);
  expect(echoed.sort()).toEqual(['echo one,echo one', 'echo two,echo two']);
});

it('counts a failure once, and as unseen while the panel shows something else', async () => {
  await tab('Calls');
  await play(startedIn('shop/app/web'), { steps: [bash('echo broken'), bash('echo forbidden')] });
  await play(startedIn('blog/app'), { steps: [bash('echo forbidden')] });
  await expect.poll(async () => (await rows()).filter(row => row.includes('forbidden'))).toHaveLength(3);
  expect((await rows()).filter(row => row.includes('broken'))).toEqual([
    expect.stringMatching(/^Bash web ?echo broken/),
  ]);
  await expect.poll(() => failures().innerText()).toMatch(/1 hook failure$/);
  await tab('By hook');
  await expect.poll(() => view.locator('.wait').count()).toBe(6);
  await screenshot(page, 'sessions-by-hook');

  await failures().click();
  await expect.poll(async () => (await rows()).filter(row => row.startsWith('Failed'))).toHaveLength(1);
  await failures().waitFor({ state: 'hidden' });
  expect(new Set(await textsOf(view.getByRole('option').locator('.tag'))).size).toBe(3);
  await screenshot(page, 'sessions-outcomes');
});

it("says that a session in a subfolder did not load the root's guard", async () => {
  await command(page, "Hookwright: Show Why a Hook Didn't Fire");
  await pickItem(page, /shop/);
  await pickItem(page, 'guard.sh');
  await expect
    .poll(() => view.locator('.sentence').innerText())
    .toContain('Matched 4 of the last 6 calls. Skipped on 2 that it fits. The session started in web,');
  expect((await rows())[0]).toMatch(/echo forbidden Skipped The session started in web/);
  await screenshot(page, 'sessions-elsewhere');
});
