// A traced run: the marks in the script, and what the view says of it.
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import {
  chooseFromMenu,
  command,
  copyDemo,
  dialogButton,
  hoverOver,
  launch,
  pickItem,
  screenshot,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const DEMO = 'no-secrets.mjs';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const LOGGER = `#!/bin/sh
note='[click](https://example.com) **bold** and a long tail that does not fit beside the line'
echo "pushed with ${TOKEN}" >> calls.log
git --version > /dev/null
if [ "$MODE" = strict ] && [ -f locked ]; then
  exit 2
fi
exit 0
`;
const CASE = {
  name: 'locked in strict mode',
  event: 'PostToolUse',
  sources: ['.claude/settings.local.json'],
  scratchProject: true,
  env: { MODE: 'strict' },
  files: { locked: '' },
  expect: { claudeSees: ['Locked'] },
};
let place, demo, editor, page, view;

const editorOf = name => page.locator(`.monaco-editor[data-uri$="${name}"]`);
const inHooks = name => path.join(demo.project, '.claude/hooks', name);
const fact = label => view.locator(`[data-fact="${label}"]`).first();
const testRow = name => page.locator('.test-explorer .monaco-list-row', { hasText: name });
const runAgain = () => view.getByRole('button', { name: 'Run', exact: true }).click();
const textsBeside = name =>
  editorOf(name)
    .locator('.view-line span[class*="ced-"]')
    .evaluateAll(all => all.map(span => getComputedStyle(span, '::after').content).filter(text => text !== 'none'))
    .then(texts => texts.join('\n'));
const dimmedIn = name =>
  editorOf(name)
    .locator('.view-line span[class*="ced-"]')
    .evaluateAll(all => all.filter(span => getComputedStyle(span).opacity === '0.5').map(span => span.textContent))
    .then(texts => texts.join('').replaceAll('\u00a0', ' '));

async function run(name) {
  await command(page, 'Hookwright: Run Hook with Sample Input');
  await page.locator('.quick-input-list .label-name').getByText('guard.sh', { exact: true }).waitFor();
  await page.locator('.quick-input-box input').fill(name);
  await pickItem(page, name);
}

beforeAll(async () => {
  place = scratch();
  demo = copyDemo(place.root);
  const hooks = {
    ...settings('PostToolUse', hook('sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/logger.sh')).hooks,
    ...settings('SessionStart', hook(`echo 'export NAME="open' >> "$CLAUDE_ENV_FILE"`)).hooks,
  };
  const cases = path.join(demo.project, '.claude/hookwright/cases');
  fs.mkdirSync(cases, { recursive: true });
  fs.writeFileSync(path.join(cases, 'locks.json'), JSON.stringify({ version: 1, cases: [CASE] }, null, 2));
  fs.writeFileSync(path.join(demo.project, '.claude/settings.local.json'), JSON.stringify({ hooks }, null, 2));
  fs.writeFileSync(inHooks('logger.sh'), LOGGER);
  editor = await launch({ folder: demo.project, env: demo.env, settings: { 'files.autoSave': 'off' } });
  page = editor.page;
  await page.setViewportSize({ width: 1900, height: 900 });
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it("shows the demo's swallowed error, in the script and under the verdict", async () => {
  await run(DEMO);
  await dialogButton(page, 'Run').click();
  view = await webview(page, '.verdict');
  await view.getByRole('button', { name: 'Trace' }).click();
  await expect.poll(() => view.locator('.explanation p').first().innerText()).toContain('TypeError');
  await expect.poll(() => textsBeside(DEMO)).toMatch(/✖ TypeError: pattern.test is not a function[^]*decides, exit 0/);
  expect(await dimmedIn(DEMO)).toContain('process.exit(2)');
  expect(await view.getByRole('button', { name: 'Trace' }).count()).toBe(0);
  expect(await page.locator('.editor-group-container.active .tab.active').innerText()).toContain('Run');
  await screenshot(page, 'trace-demo');
});

it('marks only the text that ran', async () => {
  await editorOf(DEMO).locator('.view-line').first().click();
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Enter');
  await expect.poll(() => textsBeside(DEMO)).toBe('');
  await runAgain();
  await view.locator('.result:not(.busy)').getByText('has unsaved changes').waitFor();
  expect(await textsBeside(DEMO)).toBe('');

  await editorOf(DEMO).locator('.view-line').first().click();
  await command(page, 'File: Revert File');
  await expect.poll(() => textsBeside(DEMO)).toContain('TypeError');
  fs.appendFileSync(inHooks(DEMO), '// changed\n');
  await expect.poll(() => textsBeside(DEMO)).toBe('');

  await runAgain();
  await expect.poll(() => textsBeside(DEMO)).toContain('TypeError');
  await view.getByRole('checkbox', { name: 'Trace' }).uncheck();
  await runAgain();
  await view.getByRole('button', { name: 'Trace' }).waitFor();
  expect(await textsBeside(DEMO)).toBe('');
});

it('shows what a plain run wrote to CLAUDE_ENV_FILE', async () => {
  await run("echo 'export");
  await expect.poll(() => fact('CLAUDE_ENV_FILE').innerText()).toContain('export NAME="open');
  await fact('CLAUDE_ENV_FILE').locator('.codicon-warning').waitFor();
  await screenshot(page, 'trace-env-file');
});

it('remembers the switch, and lists programs and files, with a masked diff', async () => {
  await view.getByRole('checkbox', { name: 'Trace' }).check();
  await useTheme(page, 'Dark Modern');
  await run('logger.sh');
  await expect.poll(() => fact('Started').innerText()).toContain('git --version');
  await expect.poll(() => textsBeside('logger.sh')).toContain('note = ');
  const note = editorOf('logger.sh').locator('.view-line').getByText('click');
  expect(await hoverOver(page, note, 'bold')).toMatch(/\*\*bold\*\*[^]*beside\sthe\sline/);
  await screenshot(page, 'trace-dark');

  await fact('Changed').getByRole('button', { name: 'calls.log' }).click();
  const diff = page.locator('.monaco-diff-editor');
  await expect.poll(() => diff.innerText()).toMatch(/pushed\swith/);
  expect(await diff.innerText()).not.toContain(TOKEN.slice(-12));
  await screenshot(page, 'trace-diff');
  await runAgain();
  await diff.waitFor({ state: 'hidden' });
});

it('fits a narrow view, and takes the marks along when it closes', async () => {
  await expect.poll(() => textsBeside('logger.sh')).toContain('decides');
  await page.setViewportSize({ width: 850, height: 1100 });
  await expect.poll(() => view.evaluate(() => innerWidth)).toBeLessThan(300);
  expect(await view.locator('html').evaluate(page => page.scrollWidth - page.clientWidth)).toBe(0);
  await screenshot(page, 'trace-narrow');
  await page.setViewportSize({ width: 1900, height: 900 });
  await page.locator('.tab', { hasText: 'Run PostToolUse' }).click({ button: 'middle' });
  await expect.poll(() => textsBeside('logger.sh')).toBe('');
});

it('traces a failed case under its own conditions, and marks the script that was copied', async () => {
  const logged = fs.readFileSync(path.join(demo.project, 'calls.log'), 'utf8');
  await command(page, 'Hookwright: Test Hooks with Saved Cases');
  await expect.poll(() => page.locator('.result-summary').innerText()).toContain('0/1');
  const file = testRow('locks');
  if ((await file.getAttribute('aria-expanded')) === 'false') await file.locator('.monaco-tl-twistie').click();
  await chooseFromMenu(page, testRow(CASE.name), 'Trace This Case');
  view = await webview(page, '.verdict');
  await view.getByText('The case fails.').waitFor();
  await expect.poll(() => textsBeside('logger.sh')).toContain('decides, exit 2');
  expect(await dimmedIn('logger.sh')).toContain('exit 0');
  expect(await fact('Changed').innerText()).toBe('calls.log created');
  expect(fs.readFileSync(path.join(demo.project, 'calls.log'), 'utf8')).toBe(logged);
  await screenshot(page, 'trace-case');
});

it("offers the trace on the failure's message", async () => {
  await command(page, 'View: Close All Editors');
  await testRow(CASE.name).click();
  await page.locator('.floating-click-widget', { hasText: 'Trace This Case' }).first().click();
  await (await webview(page, '.verdict')).getByText('The case fails.').waitFor();
});
