// What a person does in the workbench.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a command by its whole title in the Command Palette, such as "View: Close All Editors". */
export const command = (page, title) => pick(page, `>${title}`, title);

/** Opens a file by its path in a workspace folder. */
export async function openFile(page, file) {
  await pick(page, file, path.basename(file));
  const uriEnd = file.split('/').map(encodeURIComponent).join('/');
  await page.locator(`.monaco-editor[data-uri$="${uriEnd}"] .view-line`).first().waitFor();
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
  const row = page.locator('.quick-input-list .monaco-list-row .label-name').getByText(label, { exact: true }).first();
  for (let attempt = 1; ; attempt++) {
    try {
      await page.locator('.command-center-center').click(); // works wherever the focus is
      await input.fill(text, { timeout: 3000 });
      return await row.click({ timeout: 3000 });
    } catch (error) {
      if (attempt === 5) throw error; // the workbench may still be starting
      await page.keyboard.press('Escape');
    }
  }
}
