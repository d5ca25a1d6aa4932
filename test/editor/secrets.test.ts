// A secret in a hook and one in a past call, from the sidebar to a run and a probe.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { MASK } from '../../src/core/secrets';
import { command as hook, settings } from '../support/cli.mjs';
import { openSidebar } from '../support/open-sidebar.mjs';
import { append, callLine, hookLine, transcriptPath } from '../support/transcripts.mjs';
import { command, dialogButton, screenshot, webview } from '../support/vscode/index.mjs';

const PASSWORD = 'hunter2x';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const GUARD = `GH_TOKEN=${TOKEN}; tee got.json | grep '"mysql' >&2 && exit 2; exit 0`;
const CALL = `mysql -p${PASSWORD} shop`;
let sidebar, page, outcomes;

async function expectMasked(element) {
  await expect.poll(() => element.innerText()).toContain(MASK);
  expect(await element.innerHTML()).not.toMatch(/hunter|a1B2/);
}

beforeAll(async () => {
  const layout = { files: { '.claude/settings.json': settings('PreToolUse', hook(GUARD), 'Bash') } };
  const options = place => {
    const failed = { type: 'hook_non_blocking_error', toolUseID: 't', command: GUARD, exitCode: 1, stderr: CALL };
    append(
      transcriptPath(place),
      callLine(place.project, 't', { command: CALL }) + hookLine(place.project, '', failed),
    );
    return { folder: place.project, env: { CLAUDE_CONFIG_DIR: `${place.home}/.claude` } };
  };
  sidebar = await openSidebar(layout, { ready: '.item.hook', options });
  page = sidebar.page;
});
afterAll(() => sidebar?.close());

it('masks the sidebar and the outcomes', async () => {
  await expectMasked(sidebar.view.locator('body'));
  await command(page, 'Hookwright: Show Hook Outcomes');
  outcomes = await webview(page, '[role=option]');
  await outcomes.getByRole('option').click();
  await expectMasked(outcomes.locator('body'));
});

it('runs again with the real input, also after an edit around the mask', async () => {
  await outcomes.getByRole('button', { name: 'Run again with this input' }).click();
  await expectMasked(page.locator('.monaco-dialog-box'));
  await dialogButton(page, 'Run').click();
  const run = await webview(page, '.verdict');
  const field = run.getByLabel('command', { exact: true });
  const received = () => sidebar.place.has('got.json') && sidebar.place.read('got.json');
  await expect.poll(received).toContain(CALL);
  expect(await field.inputValue()).toBe(`mysql -p${MASK} shop`);

  await field.fill(`mysql -v -p${MASK} stock`);
  await field.press('Control+Enter');
  await expect.poll(received).toContain(`mysql -v -p${PASSWORD} stock`);
  await run.locator('.result:not(.busy) .verdict').getByText('Blocked').waitFor();
  await expectMasked(run.locator('body'));
  await screenshot(page, 'secrets-run');
});

it('masks the rows of a probe', { timeout: 120_000 }, async () => {
  await (await webview(page, '.verdict')).getByRole('button', { name: 'Probe this guard' }).click();
  await dialogButton(page, 'Probe').click();
  const probe = await webview(page, '.group');
  expect(await probe.getByLabel('From').inputValue()).toBe(`mysql -v -p${MASK} stock`);
  await expectMasked(probe.locator('body'));
  await screenshot(page, 'secrets-probe');
});
