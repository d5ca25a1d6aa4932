import { scratch } from './scratch.mjs';
import { command, launch, webview } from './vscode/index.mjs';

/**
 * Opens a scratch project in real VS Code, with the Hooks view in focus once it shows `ready`.
 * `options` gives more of launch's options for that project.
 */
export async function openSidebar(layout, { ready = '.welcome', options = place => ({ folder: place.project }) } = {}) {
  const place = scratch(layout);
  let editor;
  const close = async () => {
    await editor?.close();
    place.remove();
  };
  try {
    editor = await launch(options(place));
    await command(editor.page, 'Hooks: Focus on Hooks View');
    const view = await webview(editor.page, ready);
    const row = text => view.locator('.item.hook').filter({ hasText: text });
    const notice = () => view.locator('.notice').innerText();
    return { ...editor, place, view, row, notice, close };
  } catch (error) {
    await close();
    throw error;
  }
}
