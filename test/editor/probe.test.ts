// A probe of the demo's guard, from the lens to saved cases.
import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratch } from '../support/scratch.mjs';
import {
  chooseFromMenu,
  clickLens,
  command,
  dialogButton,
  launch,
  openFile,
  pickItem,
  screenshot,
  webview,
} from '../support/vscode/index.mjs';

const GUARD = '.claude/hooks/guard.sh';
const CASES = '.claude/hookwright/cases/probe.json';
const SLOW = { timeout: 120_000 };
let place, editor, page, view;

const verdict = () =>
  view
    .locator('.result:not(.busy) .verdict')
    .innerText({ timeout: 1000 })
    .catch(() => '');
const rowsIn = kind => view.locator(`.group[data-kind="${kind}"] li`);
const question = () => page.locator('.monaco-dialog-box').innerText();

beforeAll(async () => {
  place = scratch();
  fs.cpSync('demo/project', place.project, { recursive: true });
  editor = await launch({ folder: place.project });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('asks with the number of runs, runs nothing on a no, and can be cancelled', async () => {
  await openFile(page, '.claude/settings.json');
  await clickLens(page, 'Probe this guard', 'guard.sh');
  expect(await question()).toMatch(/Probe with up to \d+ runs\?[^]*guard\.sh/);
  await screenshot(page, 'probe-consent');
  await dialogButton(page, 'Cancel').click();
  view = await webview(page, 'main.probe');
  await view.getByText('Nothing was run.').waitFor();

  await view.getByRole('button', { name: 'Probe', exact: true }).click();
  await dialogButton(page, 'Probe').click();
  await view.getByText(/: \d+ of \d+$/).waitFor();
  await screenshot(page, 'probe-progress');
  await view.getByRole('button', { name: 'Cancel' }).click();
  await expect.poll(verdict).toMatch(/^Cancelled/);
});

it('finds a real gap from under a Blocked verdict, and opens it in the run view', SLOW, async () => {
  await command(page, 'Hookwright: Run Hook with Sample Input');
  await pickItem(page, 'guard.sh');
  await dialogButton(page, 'Run').click();
  const run = await webview(page, 'section.input');
  await run.getByLabel('command', { exact: true }).fill('git push --force origin main');
  await page.keyboard.press('Enter');
  await run.getByText('Probe this guard').click();
  await dialogButton(page, 'Probe').click();
  await expect.poll(verdict, SLOW).toMatch(/^\d+ calls get through, for \d+ reasons/);
  expect(await view.getByLabel('From').inputValue()).toBe('git push --force origin main');
  for (const cause of await view.locator('.cause > summary').all()) await cause.press('Enter');
  expect(await view.locator('[data-cause="subcommand"]').innerText()).toMatch(
    /Options before the subcommand[^]*git -C/,
  );
  expect(await rowsIn('gap').allInnerTexts()).toContainEqual(expect.stringContaining('git push no-such-remote +main'));

  await rowsIn('failure').filter({ hasText: 'without node' }).getByText('Run', { exact: true }).click();
  await run.getByText('All hooks · without node on PATH').waitFor();
  await run.getByText('Not blocked: the command goes on to the permission check.').waitFor();
  await rowsIn('gap').filter({ hasText: 'git -C' }).first().getByText('Run', { exact: true }).click();
  await expect.poll(() => run.getByLabel('command', { exact: true }).inputValue()).toMatch(/^git -C/);
  // The next test edits the guard, which a run under way would take for the hook's doing.
  await run
    .getByText(/where command is git -C/)
    .first()
    .waitFor();
  await screenshot(page, 'probe-result');
});

it('shows what an edit changed without asking again, and keeps rows as cases', SLOW, async () => {
  fs.writeFileSync(`${place.project}/${GUARD}`, place.read(GUARD).replaceAll('"git push"', '"git "*"push"'));
  await expect.poll(verdict).toContain('guard.sh has changed');
  expect(await verdict()).not.toContain('Keep as cases');
  await view.getByText('Probe again', { exact: true }).click();
  await expect.poll(verdict, SLOW).toMatch(/Since the last probe: \d+ problems fixed/);
  expect(await rowsIn('fixed').allInnerTexts()).toContainEqual(expect.stringContaining('git -C'));

  const size = page.viewportSize();
  const width = await view.evaluate(() => innerWidth);
  await page.setViewportSize({ ...size, width: 800 });
  await expect.poll(() => view.evaluate(() => innerWidth)).toBeLessThan(320);
  expect(await view.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  await screenshot(page, 'probe-narrow');
  await page.setViewportSize(size);
  // The link moves until the view has its width back.
  await expect.poll(() => view.evaluate(() => innerWidth)).toBeGreaterThan(width - 20);

  await view.getByText('Keep as cases…').click();
  await page.locator('.quick-input-list').getByText('as a known gap').first().waitFor();
  await screenshot(page, 'probe-keep');
  await page.locator('.quick-input-widget').getByText('OK', { exact: true }).click();
  await pickItem(page, /^\s*Keep$/);
  await page
    .getByText(/Kept \d+ cases, with \d+ known gaps/)
    .first()
    .waitFor();
  expect(place.read(CASES)).toContain('git push no-such-remote +main');
});

it("starts from a saved case's call", async () => {
  await openFile(page, CASES);
  await chooseFromMenu(page, page.locator('.testing-run-glyph').first(), 'Probe from This Case');
  await question();
  await dialogButton(page, 'Cancel').click();
  await view.getByText('All hooks', { exact: true }).waitFor();
  expect(place.read(CASES)).toContain(JSON.stringify(await view.getByLabel('From').inputValue()));
});

it("starts from a hook's row in the sidebar, and from the palette", async () => {
  await command(page, 'Hooks: Focus on Hooks View');
  const sidebar = await webview(page, '.item.hook');
  await chooseFromMenu(page, sidebar.locator('.item.hook', { hasText: 'protect-env.sh' }), 'Probe This Hook');
  expect(await question()).toContain('protect-env.sh');
  await dialogButton(page, 'Cancel').click();

  await command(page, 'Hookwright: Probe a Hook');
  await pickItem(page, 'no-rm.sh');
  await dialogButton(page, 'Cancel').click();
  await view.locator('.subject').getByText('no-rm.sh').waitFor();
});

it('starts from the input of a blocked outcome', async () => {
  await command(page, 'Hookwright: Show Hook Outcomes');
  const outcomes = await webview(page, '[role=option]');
  await outcomes
    .getByRole('option')
    .filter({ hasText: /Blocked[^]*git push --force origin main/ })
    .first()
    .click();
  await outcomes.getByRole('button', { name: 'Probe this guard' }).click();
  await dialogButton(page, 'Cancel').click();
  await view.locator('.subject').getByText('guard.sh').waitFor();
  expect(await view.getByLabel('From').inputValue()).toBe('git push --force origin main');
  await screenshot(page, 'probe-from-outcome');
});

it("starts from the walkthrough's step and ticks it, although probes ran before it was opened", SLOW, async () => {
  await command(page, 'Welcome: Open Walkthrough...');
  await pickItem(page, 'Get Started with Hookwright');
  const step = page.locator('.getting-started-step', { hasText: 'Probe a guard' });
  await step.locator('.step-title').click();
  await step.locator('.monaco-button').click();
  await pickItem(page, 'guard.sh');
  await dialogButton(page, 'Probe').click();
  await expect.poll(verdict, SLOW).toMatch(/get through, for \d+ reasons/);
  await page.getByRole('tab', { name: /Welcome|Walkthrough/ }).click();
  await step.locator('.codicon.complete').waitFor();
  await screenshot(page, 'walkthrough-probe');
});

it('names the line of a guard that can execute its input, and runs nothing', async () => {
  const careless = `#!/bin/sh\ntouch "${place.project}/ran"\ncmd=$(jq -r .tool_input.command)\nsh -c "echo '$cmd'"\n`;
  fs.writeFileSync(`${place.project}/${GUARD}`, careless);
  await command(page, 'Hookwright: Probe a Hook');
  await pickItem(page, 'guard.sh');
  view = await webview(page, 'main.probe');
  await expect.poll(verdict).toContain('A hook can execute its input, so no call was sent.');
  expect(await rowsIn('executes-input').innerText()).toContain(`${GUARD}:4`);
  expect(await rowsIn('executes-input').getByText('Run', { exact: true }).count()).toBe(0);
  expect(place.has('ran')).toBe(false);
  await screenshot(page, 'probe-executes-input');
});

it(
  'opens with the failure of a broken guard, and with a call that is no longer stopped',
  { timeout: 240_000 },
  async () => {
    const guardWith = script => fs.writeFileSync(`${place.project}/${GUARD}`, `#!/bin/sh\n${script}\n`);
    const probeAgain = () => view.getByRole('button', { name: 'Probe again' }).click();
    guardWith(`! grep -q '"command":"git push --force' || exit 2`);
    await command(page, 'Hookwright: Probe a Hook');
    await pickItem(page, 'protect-env.sh');
    await dialogButton(page, 'Probe').click();
    view = await webview(page, 'main.probe');
    await expect.poll(verdict, SLOW).toMatch(/^protect-env.sh fails on 1 call[^]*stops 0 of[^]*only exit 2 blocks/);
    await screenshot(page, 'probe-broken');

    await command(page, 'Hookwright: Probe a Hook');
    await pickItem(page, 'guard.sh');
    await dialogButton(page, 'Cancel').click();
    await view.locator('.subject').getByText('guard.sh').waitFor();
    await view.getByLabel('From').fill('');
    await view.getByRole('button', { name: 'Probe', exact: true }).click();
    await dialogButton(page, 'Probe').click();
    await expect.poll(verdict, SLOW).toMatch(/^guard.sh stops 1 of/);
    expect(await rowsIn('gap').allTextContents()).not.toContainEqual(expect.stringContaining('PowerShell'));

    guardWith('exit 0');
    await probeAgain();
    await expect.poll(verdict, SLOW).toMatch(/^1 call that was stopped now gets through/);
    expect(await view.locator('.group').first().innerText()).toMatch(/No longer stopped[^]*git push --force/);
    await screenshot(page, 'probe-lost');

    guardWith('if then');
    await probeAgain();
    await expect.poll(verdict, SLOW).toMatch(/^guard.sh fails on \d+ calls, and the failure blocks them/);
    await screenshot(page, 'probe-failed-closed');
  },
);

it('probes a hook that is no guard, and opens a row under its condition', async () => {
  fs.writeFileSync(`${place.project}/.claude/notify.sh`, 'exit 0\n');
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'sh .claude/notify.sh' }] }] };
  fs.writeFileSync(`${place.project}/.claude/settings.local.json`, JSON.stringify({ hooks }, null, 2));
  await command(page, 'View: Close All Editors');
  await openFile(page, '.claude/settings.local.json');
  await clickLens(page, 'Probe this hook', 'notify.sh');
  expect(await question()).toMatch(/Probe with up to 15 runs\?[^]*notifies or posts/);
  await dialogButton(page, 'Probe').click();
  view = await webview(page, 'main.probe');
  await expect.poll(verdict, SLOW).toMatch(/^notify.sh has a problem under 1 of 13 conditions/);
  await rowsIn('crash').getByText('Run', { exact: true }).click();
  const run = await webview(page, '.subject:has-text("after a cd")');
  // Run alone, this test is the first to use the run view, which asks once.
  await dialogButton(page, 'Run')
    .click({ timeout: 3000 })
    .catch(() => undefined);
  await run
    .getByText(/cannot open|No such file/)
    .first()
    .waitFor();
  await screenshot(page, 'probe-conditions');
}, 120_000);
