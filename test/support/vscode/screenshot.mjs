import { fileURLToPath } from 'node:url';

/** Writes test-results/NAME.png and returns its path. */
export async function screenshot(page, name, clip) {
  const path = fileURLToPath(new URL(`../../../test-results/${name}.png`, import.meta.url));
  await Promise.allSettled(page.frames().map(frame => frame.evaluate(() => document.fonts.ready.then(() => {}))));
  await page.screenshot({ path, clip, animations: 'disabled' });
  return path;
}
