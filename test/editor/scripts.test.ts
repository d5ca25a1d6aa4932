// Working in a hook's script: its lens, its findings under the verdict, and the payload's fields.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { dialogButton, launch, openFile, screenshot, webview } from '../support/vscode/index.mjs';

const GUARD = `import json, sys
call = json.load(sys.stdin)
if "npm" in call.get("command", ""):
    print("No.", file=sys.stderr)
    sys.exit(2)
`;
let place, editor, page;

beforeAll(async () => {
  const guard = hook('python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.py');
  const files = { '.claude/settings.json': settings('PreToolUse', guard, 'Bash'), '.claude/hooks/guard.py': GUARD };
  place = scratch({ files });
  editor = await launch({ folder: place.project, settings: { 'files.autoSave': 'off' } });
  page = editor.page;
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('runs a hook from its script, and leads from the verdict to the mistake', async () => {
  await openFile(page, 'guard.py');
  await page.locator('.codelens-decoration a', { hasText: 'Run on PreToolUse Bash' }).click();
  await dialogButton(page, 'Run').click();
  const view = await webview(page, '.suspect');
  expect(await view.locator('.verdict').innerText()).toMatch(
    /Not blocked.*has no "command".*Read tool_input\.command/s,
  );
  await view.getByText('guard.py:3').click();
  await page.locator('.statusbar-item', { hasText: 'Ln 3,' }).waitFor();
});

it("completes the payload's fields", async () => {
  await page.keyboard.press('Control+End');
  await page.keyboard.type('call["tool_input"]["');
  await page.locator('.suggest-widget.visible .monaco-list-row', { hasText: 'run_in_background' }).waitFor();
  await screenshot(page, 'script');
});
