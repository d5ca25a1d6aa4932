import { fileURLToPath } from 'node:url';

/** Writes test-results/NAME.png and returns its path. */
export async function screenshot(page, name) {
  const path = fileURLToPath(new URL(`../../../test-results/${name}.png`, import.meta.url));
  await page.screenshot({ path, animations: 'disabled' });
  return path;
}
