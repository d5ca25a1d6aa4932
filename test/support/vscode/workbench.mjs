// What a person does in the workbench.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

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
export async function webview(page, selector, timeout = 30_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(100)) {
    for (const frame of page.frames().filter(frame => frame.parentFrame()?.parentFrame())) {
      const matches = frame.locator(selector).count();
      if (await matches.catch(() => 0)) return frame; // a frame may go away while it is asked
    }
  }
  throw new Error(`No webview contains ${selector}`);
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
  for (let attempt = 1; ; attempt++) {
    try {
      await lenses.first().waitFor();
      await sleep(300); // lenses push the lines down as they arrive
      const { y } = await line.boundingBox();
      const placed = await Promise.all((await lenses.all()).map(async lens => [lens, (await lens.boundingBox())?.y]));
      const [lens] = placed.filter(([, top]) => top < y).sort((a, b) => b[1] - a[1])[0];
      return await lens.click({ timeout: 3000 });
    } catch (error) {
      if (attempt === 3) throw error;
    }
  }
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

export async function useTheme(page, theme) {
  for (let attempt = 1; ; attempt++) {
    try {
      await command(page, 'Preferences: Color Theme');
      await page.getByPlaceholder('Color Theme').fill(theme);
      await clickRow(page, theme);
      return await sleep(800);
    } catch (error) {
      if (attempt === 5) throw error; // the themes may still be loading
      await page.keyboard.press('Escape');
    }
  }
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
