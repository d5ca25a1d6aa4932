// Retakes the README's pictures in media/, in real VS Code on the demo. Run `npm run package` first.
import { fileURLToPath } from 'node:url';
import { scratch } from '../test/support/scratch.mjs';
import * as vscode from '../test/support/vscode/index.mjs';

const { clickLens, command, dialogButton, openFile, pickItem, setSidebarWidth, webview } = vscode;

/** Narrow, so that the text is still legible at the width of a README. */
const WIDTH = 1200;
const SETTINGS = {
  'workbench.colorTheme': 'Dark Modern',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'editor.fontSize': 13,
  'breadcrumbs.enabled': false,
};

const setHeight = (page, height) => page.setViewportSize({ width: WIDTH, height });

const SCENES = {
  async editor(page) {
    await setHeight(page, 590);
    await command(page, 'Hooks: Focus on Hooks View');
    const view = await webview(page, '.item.hook');
    await setSidebarWidth(page, 340);
    await view.getByText('matches no tool').waitFor();
    await openFile(page, '.claude/settings.json');
    await page.locator('.codelens-decoration a').first().waitFor();
    await page.locator('.monaco-editor .squiggly-warning').first().waitFor({ state: 'attached' });
    await page.keyboard.press('Control+G');
    await page.keyboard.type('29:22\n');
    await command(page, 'Show or Focus Hover');
    await page.locator('.monaco-hover').getByText('matches no tool').waitFor();
  },

  async trace(page) {
    await setHeight(page, 510);
    await command(page, 'View: Close All Editors');
    await command(page, 'View: Toggle Primary Side Bar Visibility');
    await openFile(page, '.claude/hooks/no-secrets.mjs');
    await clickLens(page, 'Run on UserPromptSubmit', 'Keeps keys');
    await dialogButton(page, 'Run').click();
    const view = await webview(page, '.verdict');
    await view.locator('#sample').selectOption('Prompt with a password');
    await view.getByRole('checkbox', { name: 'Trace' }).check();
    await view.getByRole('button', { name: 'Run', exact: true }).click();
    await view.locator('.result:not(.busy) .explanation').getByText('TypeError').first().waitFor();
    await page.locator('.view-line span[class*="ced-"]').first().waitFor({ state: 'attached' });
    const { x } = await page.locator('.editor-group-container').last().boundingBox();
    await page.mouse.move(x, 300);
    await page.mouse.down();
    await page.mouse.move(740, 300, { steps: 4 });
    await page.mouse.up();
  },

  async guardrail(page) {
    await setHeight(page, 772);
    await command(page, 'View: Close All Editors');
    await command(page, 'Hookwright: Probe a Hook');
    await pickItem(page, 'guard.sh');
    await dialogButton(page, 'Cancel').click();
    const probe = await webview(page, 'main.probe');
    await probe.getByLabel('From').fill('git push --force origin main');
    await probe.getByRole('button', { name: 'Probe', exact: true }).click();
    await dialogButton(page, 'Probe').click();
    await probe.getByText('Close them with a guardrail…').click({ timeout: 120_000 });
    const form = await webview(page, '#runs');
    await form.locator('#reason').fill('Push a new commit instead.');
    await form.locator('#name').fill('no force push');
    await form.locator('.preview [data-kind="misses"] li').first().waitFor();
  },
};

/** Leaves out the title bar and the status bar, and puts the pointer where it brings up no tooltip. */
async function take(page, name) {
  await page.mouse.move(200, 15);
  await page.waitForTimeout(1500); // for scroll bars and tooltips to fade
  const { y, height } = await page.locator('.part.activitybar').boundingBox();
  const path = fileURLToPath(new URL(`../media/${name}.png`, import.meta.url));
  await page.screenshot({ path, clip: { x: 0, y, width: WIDTH, height }, animations: 'disabled' });
}

const place = scratch();
const demo = vscode.copyDemo(place.root);
const { page, close } = await vscode.launch({ folder: demo.project, env: demo.env, settings: SETTINGS });
try {
  for (const [name, arrange] of Object.entries(SCENES)) {
    await arrange(page);
    await take(page, name);
  }
} finally {
  await close();
  place.remove();
}
