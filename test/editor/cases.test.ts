import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as handler, settings } from '../support/cli.mjs';
import { isRunning } from '../support/confirm.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, dialogButton, launch, openFile, screenshot } from '../support/vscode/index.mjs';

const CASES = '.claude/hookwright/cases/pushes.json';
const event = 'PreToolUse';
let place, editor, page;

beforeAll(async () => {
  const cases = [
    { name: 'pushes', event, block: ['git push --force'], allow: ['git push'] },
    { name: 'gaps', event, block: ['git push -f', 'git push a --force'], knownGap: true },
    { name: 'a slip', event, input: { toolInput: {} }, expect: {} },
  ];
  const guard = settings(event, handler('if grep -q -e --force; then exit 2; fi'), 'Bash');
  place = scratch({ files: { '.claude/settings.json': guard, [CASES]: { version: 1, cases } } });
  editor = await launch({ folder: place.project });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('marks a faulty case, and reports known gaps in the Test Explorer', async () => {
  await openFile(page, CASES);
  await command(page, 'Problems: Focus on Problems View');
  await page.locator('.markers-panel').getByText('did you mean "tool_input"').waitFor();

  await command(page, 'Hookwright: Test Hooks with Saved Cases');
  await dialogButton(page, 'Run').click();
  await expect.poll(() => page.locator('.result-summary').innerText()).toContain('3/4');
  const tree = page.locator('.test-explorer');
  const file = tree.locator('.monaco-list-row[aria-level="1"]', { hasText: 'pushes' });
  if ((await file.getAttribute('aria-expanded')) === 'false') await file.locator('.monaco-tl-twistie').click();
  await tree.getByText('gap closed').waitFor();
  await tree.locator('.monaco-list-row', { hasText: 'git push -f' }).locator('.codicon-testing-skipped-icon').waitFor();
  await screenshot(page, 'cases-known-gaps');
});

it('leaves no hook running when two runs at once are cancelled, and runs again afterwards', async () => {
  const file = `${place.project}/.claude/settings.json`;
  const guard = fs.readFileSync(file);
  const started = () => (place.has('pids') ? place.read('pids').trim().split('\n') : []);
  fs.writeFileSync(file, JSON.stringify(settings(event, handler('echo $$ >> pids; sleep 100'), 'Bash')));
  await command(page, 'Test: Run All Tests');
  await expect.poll(started).toHaveLength(1);
  await command(page, 'Hookwright: Test Hooks with Saved Cases');
  await expect.poll(started).toHaveLength(2);
  await command(page, 'Test: Cancel Test Run');
  await expect.poll(() => started().map(isRunning)).toEqual([false, false]);
  await expect
    .poll(() => page.locator('.test-explorer .codicon-loading, .test-explorer .codicon-testing-queued-icon').count())
    .toBe(0);
  await screenshot(page, 'cases-cancelled');

  fs.writeFileSync(file, guard);
  await command(page, 'Test: Run All Tests');
  await expect.poll(() => page.locator('.result-summary').innerText()).toContain('3/4');
});
