// Starts real VS Code (code-server) in headless Chromium.
import path from 'node:path';
import { chromium } from 'playwright-core';
import { startCodeServer } from '../../../scripts/code-server.mjs';
import { createProfile, writeFiles } from '../../../scripts/profile.mjs';
import { findChromium } from '../../../scripts/programs.mjs';

const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const WINDOW = {
  viewport: { width: 1400, height: 900 },
  locale: 'en-US',
  // With animations, a walkthrough's step takes the focus 250 ms late, which closes a picker that has opened since.
  reducedMotion: 'reduce',
};

export const latest = {};

/**
 * Opens a window with a throw-away profile, home and managed settings folder, in a cleared environment.
 * @param {object} [options] with neither `folder` nor `folders`, the window is empty
 * @param {string} [options.folder] the folder to open
 * @param {string[]} [options.folders] the folders of a multi-root workspace
 * @param {string | false} [options.vsix] the extension to install first
 * @param {boolean} [options.workspaceTrust] true leaves Workspace Trust on, so the folder starts untrusted
 * @param {object} [options.settings] more user settings
 * @param {object} [options.machineSettings] settings of machine scope, which a remote window keeps apart
 * @param {Record<string, string | object>} [options.homeFiles] files for the home folder; an object is written as JSON
 * @param {object} [options.env] more environment for the extension host
 * @param {(origin: URL) => string[][]} [options.payload] the workbench URL's payload
 * @param {(page: import('playwright-core').Page) => unknown} [options.beforeLoad] runs before the page loads
 */
export async function launch({
  folder,
  folders,
  vsix = process.env.HOOKWRIGHT_VSIX ?? 'hookwright.vsix',
  workspaceTrust,
  settings,
  machineSettings,
  homeFiles,
  env,
  payload,
  beforeLoad,
} = {}) {
  const executablePath = findChromium();
  const profile = createProfile({ settings, machineSettings, homeFiles });
  const { url, stop } = await startCodeServer(profile, { vsix, workspaceTrust, env });
  let browser;
  const close = async () => {
    await browser?.close();
    await stop();
  };

  try {
    url.searchParams.set(...whatToOpen(profile.dir, folder, folders));
    if (payload) url.searchParams.set('payload', JSON.stringify(payload(url)));
    browser = await chromium.launch({
      executablePath,
      args: CHROMIUM_FLAGS,
      env: { PATH: process.env.PATH, HOME: profile.home },
    });
    const page = await browser.newPage(WINDOW);
    latest.page = page;
    page.setDefaultTimeout(30_000);
    await beforeLoad?.(page);
    await page.goto(url.href, { timeout: 60_000 });
    await page.locator('.monaco-workbench .part.statusbar').waitFor({ timeout: 60_000 });
    return { page, close, home: profile.home, managed: profile.managed, dir: profile.dir };
  } catch (error) {
    await close();
    throw error;
  }
}

function whatToOpen(dir, folder, folders) {
  if (folder) return ['folder', path.resolve(folder)];
  if (!folders) return ['ew', 'true']; // an empty window
  const name = 'test.code-workspace';
  writeFiles(dir, { [name]: { folders: folders.map(root => ({ path: path.resolve(root) })) } });
  return ['workspace', path.join(dir, name)];
}
