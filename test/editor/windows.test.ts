// Windows of other shapes than one trusted folder, and a server that dies.
import fs from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { command as hook, placeWith, settings } from '../support/cli.mjs';
import {
  addStopGate,
  answer,
  chooseFromMenu,
  command,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  serverProcesses,
  webview,
} from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';

async function opened(options) {
  const editor = await launch(options);
  onTestFinished(editor.close);
  return editor;
}

async function sidebar(page) {
  await command(page, 'Hooks: Focus on Hooks View');
  const view = await webview(page, '[role=tree]');
  return { view, names: () => view.locator('.item.hook .name').allInnerTexts() };
}

it('starts no server until it is needed, and goes on after the server is killed', async () => {
  const place = placeWith({ files: { [SETTINGS]: settings('Stop', hook('echo first')), 'notes.json': {} } });
  const { page, dir } = await opened({ folder: place.project });
  await openFile(page, 'notes.json');
  await command(page, 'Developer: Show Running Extensions');
  await page.locator('.runtime-extensions-editor').getByText('Hookwright').waitFor();
  expect(serverProcesses(dir)).toEqual([]);

  const { names } = await sidebar(page);
  await expect.poll(names).toEqual(['echo first']);
  await openFile(page, SETTINGS);
  process.kill(serverProcesses(dir)[0], 'SIGKILL');
  fs.writeFileSync(
    `${place.project}/${SETTINGS}`,
    JSON.stringify(settings('PreToolUse', hook('echo second'), 'bash'), null, 2),
  );
  await expect.poll(names).toEqual(['echo second']);
  await page.locator('.squiggly-error').waitFor();
  await page.locator('.codelens-decoration').getByText('Run with sample input').waitFor();
  expect(await page.locator('.notification-toast').count()).toBe(0);
  await screenshot(page, 'server-killed');
});

it('shows one of two folders at a time, and adds a recipe to that one', async () => {
  const [api, web] = ['api', 'web'].map(dir =>
    placeWith({ dir, files: { [SETTINGS]: settings('Stop', hook(`echo ${dir}`)) } }),
  );
  const { page } = await opened({ folders: [api.project, web.project] });
  const { view, names } = await sidebar(page);
  await expect.poll(names).toEqual(['echo api']);
  await view.getByLabel('Project').selectOption({ label: 'web' });
  await expect.poll(names).toEqual(['echo web']);
  await command(page, 'Hookwright: Add a Recipe');
  await pickItem(page, 'web');
  await pickItem(page, 'Block destructive');
  await pickItem(page, 'Install');
  await expect
    .poll(() => page.locator('.notifications-toasts').innerText())
    .toContain('Installed: Block destructive commands (web)');
  await expect.poll(names).toEqual(['guardrails.cjs', 'echo web']);
  expect(api.has('.claude/hooks')).toBe(false);
  await screenshot(page, 'two-folders');
});

it("edits the user's hooks in an empty window, and shows the walkthrough", async () => {
  const { page, home } = await opened({});
  await command(page, 'Welcome: Open Walkthrough...');
  await pickItem(page, 'Get Started with Hookwright');
  await page.locator('.getting-started-step').getByText('Add a Recipe', { exact: true }).click();
  await page.getByText('Open a folder first').first().waitFor();

  const { view } = await sidebar(page);
  await view.getByText('Add a hook').click();
  await view.getByText('New script').click();
  await pickItem(page, 'Node');
  await answer(page, 'The name of the script');
  await expect.poll(() => view.locator('#command').inputValue()).toBe('node "${HOME}/.claude/hooks/guard.mjs"');
  await view.locator('#command').focus();
  expect(await view.locator('#file option').allInnerTexts()).toEqual(['User']);
  await screenshot(page, 'empty-window');
  await page.keyboard.press('Control+S');
  await expect.poll(() => fs.existsSync(`${home}/${SETTINGS}`)).toBe(true);
});

it('checks, lists and edits in an untrusted folder, and runs nothing', async () => {
  const cases = { version: 1, cases: [{ name: 'stops', event: 'Stop', expect: {} }] };
  const place = placeWith({
    files: {
      [SETTINGS]: settings('Stop', hook('touch ran', { timeout: 5000 })),
      '.claude/hookwright/cases/a.json': cases,
    },
  });
  const { page } = await opened({
    folder: place.project,
    workspaceTrust: true,
    settings: { 'security.workspace.trust.startupPrompt': 'always' },
  });
  await dialogButton(page, "No, I don't trust the authors").click();
  const { view } = await sidebar(page);
  await view.getByLabel('Problems: 1').click();
  await view.getByRole('button', { name: 'Change to 5' }).click();
  await view.getByRole('button', { name: 'Run', exact: true }).click();
  await webview(page, ':text("Hooks do not run in Restricted Mode")');
  await screenshot(page, 'untrusted-form');
  await view.getByRole('button', { name: 'Save', exact: true }).click();
  await expect.poll(() => JSON.parse(place.read(SETTINGS)).hooks.Stop[0].hooks[0].timeout).toBe(5);
  await command(page, 'Hookwright: Test Hooks with Saved Cases');
  await page.getByText('Hooks do not run in Restricted Mode').first().waitFor();
  await screenshot(page, 'untrusted');
  await command(page, 'Notifications: Clear All Notifications');
  await chooseFromMenu(page, page.locator('.test-explorer .monaco-list-row[aria-level="1"]'), 'Execute Using Profile');
  await pickItem(page, 'Confirm in Claude Code');
  await page.locator('.monaco-dialog-box').getByText('Running tests may execute code').waitFor();
  await dialogButton(page, 'Cancel').click();

  await addStopGate(page);
  await answer(page, 'What does Claude claim');
  await pickItem(page, 'Add a command');
  await answer(page, 'must exit 0', 'touch ran');
  await answer(page, 'A short reason');
  await pickItem(page, 'Try the proofs');
  await page.locator('.monaco-dialog-box').getByText('The proofs were not tried. Hooks do not run').waitFor();
  await dialogButton(page, 'Go On').click();
  await pickItem(page, 'Install');
  await expect.poll(() => place.has('.claude/hooks/stop-gate-tests-pass.mjs')).toBe(true);
  expect(place.has('ran')).toBe(false);
});

it('comes back to the walkthrough in the folder that its first step opens', async () => {
  const place = placeWith({});
  const { page } = await opened({});
  const firstStep = page.locator('.getting-started-step').getByText('Add a Recipe', { exact: true });
  await command(page, 'Welcome: Open Walkthrough...');
  await pickItem(page, 'Get Started with Hookwright');
  await firstStep.click();
  await page.locator('.notifications-toasts').getByRole('button', { name: 'Open Folder' }).click();
  const path = page.locator('.quick-input-box input');
  await expect.poll(() => path.inputValue()).toContain('/');
  await path.fill(`${place.project}/`);
  await Promise.all([page.waitForEvent('load'), path.press('Enter')]);
  await firstStep.click({ timeout: 60_000 });
  await page.getByPlaceholder('What should always happen?').waitFor();
});
