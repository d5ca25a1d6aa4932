// Guardrails in the demo: made in the form, and from a probe.
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { hookwrightProcess } from '../support/cli.mjs';
import { TEAM } from '../support/guardrails';
import { openSidebar } from '../support/open-sidebar.mjs';
import { append, callLine, transcriptPath } from '../support/transcripts.mjs';
import {
  command,
  dialogButton,
  pickItem,
  screenshot,
  setSidebarWidth,
  useTheme,
  webview,
} from '../support/vscode/index.mjs';

const RULES = '.claude/hookwright/guardrails.json';
const SLOW = { timeout: 180_000 };
const SIDEBAR = { x: 48, y: 35, width: 250, height: 840 };
let place, page, view, home, notice, close;

const stored = () => JSON.parse(place.read(RULES)).guardrails;
const write = guardrails =>
  fs.writeFileSync(`${place.project}/${RULES}`, JSON.stringify({ version: 1, guardrails }, null, 2));
const button = name => view.getByRole('button', { name, exact: true });
const rule = name => view.locator('.item.guardrail').filter({ hasText: name });
const textOf = selector => () => view.locator(selector).innerText();

async function save() {
  await button('Save').dblclick();
  await view.locator('form').waitFor({ state: 'detached' });
}

async function fillIn({ preset, committed, then = 'block', ...texts }) {
  await command(page, 'Hookwright: Add a Guardrail');
  await view.locator('#kind').selectOption(preset ? 'preset' : ['runs', 'changes', 'reads'].find(key => key in texts));
  if (committed || texts.branch || texts.adds) await view.getByText('Only if').click();
  for (const [name, value] of Object.entries(texts)) await view.locator(`#${name}`).fill([value].flat().join('\n'));
  if (committed) await view.locator('#committed').selectOption('Committed');
  await view.locator('#then').selectOption(then);
}

async function openDemo(more) {
  const options = ({ project }) => {
    fs.cpSync('demo/project', project, { recursive: true });
    return { folder: project, ...more };
  };
  ({ place, page, view, home, notice, close } = await openSidebar({}, { ready: '.item.hook', options }));
  const past = [
    'npm test',
    'git push origin main -f',
    'git status',
    'npm test',
    'git push',
    'npm i --password hunter2x9',
  ];
  const lines = past.map((text, index) => callLine(place.project, `t${index}`, { command: text }));
  append(transcriptPath({ home, project: place.project }), lines.join(''));
}

describe('in Restricted Mode', () => {
  beforeAll(() => openDemo({ workspaceTrust: true, settings: { 'security.workspace.trust.startupPrompt': 'never' } }));
  afterAll(() => close?.());

  it("makes each rule of the manual's example in the form", SLOW, async () => {
    await page.locator('.statusbar').getByText('Restricted Mode').waitFor();
    await useTheme(page, 'Light Modern');
    await setSidebarWidth(page, 250);
    for (const [index, guardrail] of TEAM.entries()) {
      await fillIn(guardrail);
      await view.locator('.preview [data-kind="misses"] li').first().waitFor();
      if (index === 0) {
        await expect.poll(textOf('[data-kind="history"]')).toContain('blocked 3 of your last 6 calls');
        expect(await textOf('.preview')()).not.toContain('hunter2');
      }
      expect(await view.locator('.fields').evaluate(fields => fields.scrollWidth - fields.clientWidth)).toBe(0);
      if ([0, 3, 7].includes(index)) await screenshot(page, `guardrail-form-${index}`, SIDEBAR);
      await save();
    }
    expect(JSON.parse(place.read(RULES))).toEqual({ version: 1, guardrails: TEAM });
    expect(place.read('.claude/settings.json').match(/guardrails\.cjs/g)).toHaveLength(1);
    expect(await view.locator('.item.guardrail.level-4').count()).toBe(TEAM.length);
    await screenshot(page, 'guardrail-list', SIDEBAR);
    expect((await hookwrightProcess(place, ['test'])).stdout).toMatch(/\d\d cases, 0 failed/);
  });

  it('edits, removes and undoes, and loses nothing to a change in the file', SLOW, async () => {
    await rule('production').hover();
    await rule('production').getByRole('button').dblclick();
    await expect.poll(notice).toContain('"production" is removed.');
    expect(stored()).toEqual(TEAM.toSpliced(2, 1));
    await button('Undo').click();
    await expect.poll(stored).toEqual(TEAM);

    await rule('pnpm only').click();
    await view.locator('#reason').fill('Mine.');
    await page.keyboard.press('Escape');
    await button('Keep editing').click();
    fs.writeFileSync(`${place.project}/${RULES}`, '{\n  "version": 1,\n  "guardrails": [}');
    await expect.poll(textOf('.questions')).toMatch(/guardrails\.json is broken[^]*Open line 3/);
    write([TEAM[1], { ...TEAM[0], reason: 'Theirs.' }]);
    await expect.poll(textOf('.questions')).toContain('has also been changed');
    await screenshot(page, 'guardrail-conflict', SIDEBAR);
    await button('Save mine over it').click();
    await expect.poll(stored).toEqual([TEAM[1], { ...TEAM[0], reason: 'Mine.' }]);
  });
});

describe('in a trusted folder', () => {
  beforeAll(() => openDemo());
  afterAll(() => close?.());

  it("closes the gaps of the demo's guard from its probe", SLOW, async () => {
    await useTheme(page, 'Dark Modern');
    await setSidebarWidth(page, 380);

    await command(page, 'Hookwright: Probe a Hook');
    await pickItem(page, 'guard.sh');
    await dialogButton(page, 'Cancel').click();
    const probe = await webview(page, 'main.probe');
    await probe.getByText('Nothing was run.').waitFor();
    await probe.getByLabel('From').fill('git push --force origin main');
    await probe.getByRole('button', { name: 'Probe', exact: true }).click();
    await dialogButton(page, 'Probe').click();
    await probe.getByText('Close them with a guardrail…').click({ timeout: 90_000 });
    await view.locator('#runs').waitFor();
    await expect.poll(() => view.locator('#runs').inputValue()).toBe('git push --force');
    await view.locator('#reason').fill('Push a new commit instead.');
    await view.locator('#name').fill('no force push');
    await view.locator('.preview').getByText('Would have blocked 1 of').waitFor();
    await screenshot(page, 'guardrail-from-probe');
    await save();

    await probe.getByText('Probe again', { exact: true }).click();
    await dialogButton(page, 'Probe').click();
    await probe.getByText(/problems fixed/).waitFor({ timeout: 90_000 });
    await screenshot(page, 'guardrail-probed');
    expect(await probe.locator('.group[data-kind="gap"]').count()).toBe(0);
    expect(await probe.getByText('Close them with a guardrail…').count()).toBe(0);
    await expect.poll(() => rule('no force push').getAttribute('aria-selected')).toBe('true');
  });

  it('names the guardrail in a verdict', async () => {
    await command(page, 'View: Close All Editors');
    await command(page, 'Hookwright: Run Hook with Sample Input');
    await pickItem(page, 'guardrails.cjs');
    await dialogButton(page, 'Run').click();
    const run = await webview(page, 'section.input');
    await run.getByText('The guardrail "no force push" blocks this.').waitFor();
    await screenshot(page, 'guardrail-verdict');
  });

  it('underlines a mistake in the rule file, and completes its fields', async () => {
    await command(page, 'View: Close All Editors');
    write([{ runs: ['npm'], then: 'blok' }]);
    await view.getByText('guardrails.json is broken').waitFor();
    await button('Open line 8').click();
    await page.locator('.monaco-editor .squiggly-error').first().waitFor({ state: 'attached' });
    await page.locator('.view-line').filter({ hasText: '],' }).click();
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+Space');
    await page.locator('.suggest-widget .label-name').getByText('branch').first().waitFor();
    await screenshot(page, 'guardrail-file');
  });
});
