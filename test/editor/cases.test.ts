import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as handler, settings } from '../support/cli.mjs';
import { isRunning } from '../support/confirm.mjs';
import { installRecipe } from '../support/recipes';
import { scratch } from '../support/scratch.mjs';
import {
  chooseFromMenu,
  command,
  dialogButton,
  launch,
  openFile,
  screenshot,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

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

it("shows in VS Code's coverage view which lines of a script the cases reach", async () => {
  const lines = ['import sys', 'call = sys.stdin.read()', 'if "mkfs" in call:', '    sys.exit(2)'];
  const more = ['if "dd if" in call: sys.exit(2)', 'if "--force" in call:', '    sys.exit(2)'];
  fs.writeFileSync(`${place.project}/guard.py`, [...lines, ...more, ''].join('\n'));
  fs.writeFileSync(`${place.project}/unused.sh`, 'echo done\n');
  const hooks = {
    ...settings(event, handler('python3 "$CLAUDE_PROJECT_DIR/guard.py"'), 'Bash').hooks,
    ...settings('Stop', handler('sh "$CLAUDE_PROJECT_DIR/unused.sh"')).hooks,
  };
  fs.writeFileSync(`${place.project}/.claude/settings.json`, JSON.stringify({ hooks }));
  await command(page, 'Test: Run All Tests with Coverage');
  const row = name => page.locator('.monaco-list-row:has(.test-coverage-list-item)', { hasText: name });
  await expect.poll(() => row('unused.sh').innerText()).toContain('0.00%');
  await row('guard.py').click();
  await page.locator('.coverage-deco-gutter.coverage-deco-miss').first().waitFor();
  await screenshot(page, 'cases-coverage');
});

it('shows a failure at its step, and opens a step in the state that the earlier ones left', async () => {
  installRecipe(place, 'tests-since-edit');
  fs.rmSync(`${place.project}/.claude/hookwright/cases/tests-since-edit.json`);
  const steps = [
    { tool: 'Write', input: { file_path: '<project>/a.js', content: '' } },
    { stop: 'Early.', expect: { blocked: false } },
    { stop: 'Later.' },
  ];
  const cases = [{ name: 'in steps', only: 'tests-since-edit', steps }];
  fs.writeFileSync(`${place.project}/${CASES}`, JSON.stringify({ version: 2, cases }, null, 2));
  await command(page, 'View: Close All Editors');
  await useTheme(page, 'Dark Modern');
  await command(page, 'Hookwright: Test Hooks with Saved Cases');
  const row = hasText => page.locator('.test-explorer .monaco-list-row', { hasText });
  await row('in steps').locator('.codicon-testing-failed-icon').waitFor();
  if ((await row('in steps').getAttribute('aria-expanded')) === 'false')
    await row('in steps').locator('.monaco-tl-twistie').click();
  await row('Step 1, Write').locator('.codicon-testing-passed-icon').waitFor();
  await row('Step 2, stop').locator('.codicon-testing-failed-icon').first().waitFor();
  await row('Step 3, stop').locator('.codicon-testing-skipped-icon').waitFor();
  await screenshot(page, 'cases-steps');

  await chooseFromMenu(page, row('Step 2, stop').first(), 'Trace This Case');
  const view = await webview(page, '.verdict');
  await view.getByText('Step 2 fails.').waitFor();
  expect(await view.locator('body').innerText()).toContain('has not run since your last change');
  await screenshot(page, 'cases-step-traced');
  await useTheme(page, 'Light Modern');
  await chooseFromMenu(page, row('Step 3, stop'), 'Trace This Case');
  await view.getByText('Claude stops, though').first().waitFor();
  await screenshot(page, 'cases-step-traced-light');
});
