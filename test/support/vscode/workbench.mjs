// What a person does in the workbench.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

const POLL_MS = 50;

/** The first truthy answer of `condition`. For what one locator cannot wait for. */
async function until(condition, failure, timeout = 30_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(POLL_MS)) {
    const answer = await condition();
    if (answer) return answer;
  }
  throw new Error(failure);
}

/** Runs a command by its whole title in the Command Palette, such as "View: Close All Editors". */
export const command = (page, title) => pick(page, `>${title}`, title);

/** Opens a file by its path in a workspace folder. */
export async function openFile(page, file) {
  const uriEnd = file.split('/').map(encodeURIComponent).join('/');
  const line = page.locator(`.monaco-editor[data-uri$="${uriEnd}"] .view-line`).first();
  for (let attempt = 1; ; attempt++) {
    await pick(page, file, path.basename(file));
    try {
      return await line.waitFor({ timeout: 10_000 });
    } catch (error) {
      if (attempt === 3) throw error; // a recent file of the same name may have been listed first
    }
  }
}

/** The frame of the webview whose content matches `selector`. */
export const webview = (page, selector, timeout) =>
  until(() => webviewWith(page, selector), `No webview contains ${selector}`, timeout);

async function webviewWith(page, selector) {
  for (const frame of page.frames().filter(frame => frame.parentFrame()?.parentFrame())) {
    const matches = frame.locator(selector).count();
    if (await matches.catch(() => 0)) return frame; // a frame may go away while it is asked
  }
}

async function pick(page, text, label) {
  const input = page.locator('.quick-input-box input');
  for (let attempt = 1; ; attempt++) {
    try {
      await page.locator('.command-center-center').click(); // works wherever the focus is
      await input.fill(text, { timeout: 3000 });
      return await clickRow(page, label);
    } catch (error) {
      if (attempt === 5) throw error; // the workbench may still be starting
      await page.keyboard.press('Escape');
    }
  }
}

/** Finds the row and clicks it in one step, since a list that is still filling moves its rows under a real pointer. */
const clickRow = (page, label) =>
  pickerLabels(page).getByText(label, { exact: true }).first().dispatchEvent('click', {}, { timeout: 3000 });

/** Rows that a picker reuses keep hidden text of their own. */
const pickerLabels = page => page.locator('.quick-input-list .label-name').filter({ visible: true });

/** Clicks the nearest code lens with this title above the line that holds `text`. */
export async function clickLens(page, title, text) {
  const line = page.locator('.editor-instance .view-line').filter({ hasText: text }).first();
  const lenses = page.locator('.codelens-decoration a').filter({ hasText: title });
  const topsOf = locator => locator.evaluateAll(all => all.map(element => element.getBoundingClientRect().top));
  const layout = () => Promise.all([topsOf(line), topsOf(lenses)]);

  /** Lenses push the lines down as they arrive, so a layout counts only when the next frame keeps it. */
  async function nearestLens() {
    const before = await layout();
    await page.evaluate(() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done))));
    const [[lineTop], lensTops] = before;
    const above = lensTops.filter(top => top > 0 && top < lineTop); // one that is scrolled away has no place
    if (above.length === 0 || !isDeepStrictEqual(before, await layout())) return undefined;
    return lenses.nth(lensTops.indexOf(Math.max(...above)));
  }

  for (let attempt = 1; ; attempt++) {
    const lens = await until(nearestLens, `No lens "${title}" stands above ${text}`);
    try {
      return await lens.click({ timeout: 3000 });
    } catch (error) {
      if (attempt === 3) throw error; // the lenses may have been drawn anew
    }
  }
}

/** Whether `locator` shows within a moment. */
const appears = locator =>
  locator.waitFor({ timeout: 3000 }).then(
    () => true,
    () => false,
  );

/** The text of the hover over `target`, once it holds `text`. It points again, since a late lens moves the line away. */
export function hoverOver(page, target, text) {
  const hover = page.locator('.monaco-hover:visible').filter({ hasText: text }).first();
  async function read() {
    await page.mouse.move(0, 0);
    await target.hover();
    return (await appears(hover)) && (await hover.allInnerTexts()).join().replace(/\s+/g, ' ');
  }
  return until(read, `No hover holds ${text}`);
}

/** Follows a link in an editor to the file `name`. It clicks a place, since Control has the link's element drawn anew. */
export function followLink(page, link, name) {
  async function follow() {
    await page.mouse.move(0, 0);
    const [box] = await link.evaluateAll(all => all.map(element => element.getBoundingClientRect().toJSON()));
    if (box?.width) {
      await page.keyboard.down('Control');
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
      await page.keyboard.up('Control');
    }
    return appears(page.locator(`.monaco-editor[data-uri$="${name}"]`));
  }
  return until(follow, `The link does not open ${name}`);
}

/** Chooses from the context menu of `target`, by keyboard, since a menu ignores clicks as it opens. */
export async function chooseFromMenu(page, target, label) {
  await target.click({ button: 'right' });
  const item = page.getByRole('menuitem', { name: label });
  await item.hover();
  await item.press('Enter');
}

export const dialogButton = (page, label) =>
  page.locator('.monaco-dialog-box .monaco-button').getByText(label, { exact: true });

/** The workbench has a class that is named after its theme's file. */
const THEME_FILES = { 'Dark Modern': 'dark_modern', 'Light Modern': 'light_modern', 'Dark High Contrast': 'hc_black' };

/** Returns when the workbench and every web view have the theme. */
export async function useTheme(page, theme) {
  for (let attempt = 1; ; attempt++) {
    try {
      await command(page, 'Preferences: Color Theme');
      await page.getByPlaceholder('Color Theme').fill(theme);
      await clickRow(page, theme);
      break;
    } catch (error) {
      if (attempt === 5) throw error; // the themes may still be loading
      await page.keyboard.press('Escape');
    }
  }
  await page.getByPlaceholder('Color Theme').waitFor({ state: 'hidden' });
  await page.locator(`.monaco-workbench.vscode-theme-defaults-themes-${THEME_FILES[theme]}-json`).waitFor();
  const otherTheme = `body[data-vscode-theme-name]:not([data-vscode-theme-name="${theme}"])`;
  await until(async () => !(await webviewWith(page, otherTheme)), `A webview did not change to ${theme}`);
}

/** Chooses the first item of the open quick pick whose label holds `text`. */
export const pickItem = (page, text) => pickerLabels(page).getByText(text).filter({ visible: true }).first().click();

/** Drags the edge of the primary side bar. */
export async function setSidebarWidth(page, width) {
  const { x, y, width: now } = await page.locator('.part.sidebar').boundingBox();
  await page.mouse.move(x + now, y + 300);
  await page.mouse.down();
  await page.mouse.move(x + width, y + 300, { steps: 4 });
  await page.mouse.up();
}

/** Accepts the input box that asks this, with its own value or with `text`. */
export async function answer(page, prompt, text) {
  await page.locator('.quick-input-message').getByText(prompt).waitFor();
  const input = page.locator('.quick-input-box input');
  if (text !== undefined) await input.fill(text);
  await input.press('Enter'); // not the keyboard's, since a web view may have taken the focus
}

/** Chooses from the menu of a hook in the sidebar. */
export async function chooseForHook(page, hook, label) {
  await command(page, 'Hooks: Focus on Hooks View');
  const rows = (await webview(page, '.item.hook')).locator('.item.hook');
  await chooseFromMenu(page, rows.filter({ hasText: hook }).first(), label);
}

export async function addStopGate(page) {
  await command(page, 'Hookwright: Add a Recipe');
  await page.getByPlaceholder('What should always happen?').fill('Stop gate');
  await pickItem(page, 'Check before');
  await pickItem(page, 'With commands and files');
}
