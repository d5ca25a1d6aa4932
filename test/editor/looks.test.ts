// Leaves pictures of the sidebar in test-results/, to be looked at.
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { command as hook } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, launch, screenshot, setSidebarWidth, useTheme, webview } from '../support/vscode/index.mjs';

const script = name => hook(`"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`);
const FIVE = {
  PreToolUse: [{ matcher: 'Bash', hooks: [script('guard.sh'), script('gone.sh')] }],
  PostToolUse: [
    { matcher: 'Edit|Write', hooks: [hook('npx prettier --write . && echo formatted everything', { timeout: 5000 })] },
  ],
  Stop: [
    {
      hooks: [
        { type: 'prompt', prompt: 'Did the tests pass?' },
        { type: 'http', url: 'http://localhost:8080/done' },
      ],
    },
  ],
};
const group = matcher => ({
  matcher,
  hooks: Array.from({ length: 25 }, (_, index) => hook(`echo ${matcher} check ${index}`)),
});
const MANY = Object.fromEntries(
  ['PreToolUse', 'PostToolUse'].map(event => [event, ['Bash', 'Edit', 'Read'].map(group)]),
);
let place, editor, page, view;

beforeAll(async () => {
  place = scratch({ files: { '.claude/hooks/guard.sh': '#!/bin/sh\n' }, executable: ['.claude/hooks/guard.sh'] });
  editor = await launch({ folder: place.project });
  page = editor.page;
  await command(page, 'Hooks: Focus on Hooks View');
  view = await webview(page, '.welcome');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

describe.for(['Dark Modern', 'Light Modern', 'Dark High Contrast'])('in %s', theme => {
  beforeAll(() => useTheme(page, theme));

  it.for([250, 400])('nothing spills out of the sidebar at %i px', async width => {
    await setSidebarWidth(page, width);
    const look = async name => {
      const spill = await view
        .locator('div.page:visible, form .fields')
        .evaluate(element => element.scrollWidth - element.clientWidth);
      expect(spill).toBe(0);
      await screenshot(page, `looks-${theme}-${width}-${name}`, { x: 48, y: 35, width, height: 640 });
    };
    for (const [count, hooks] of [
      [0, {}],
      [150, MANY],
      [5, FIVE],
    ]) {
      fs.writeFileSync(`${place.project}/.claude/settings.json`, JSON.stringify({ hooks }));
      await expect.poll(() => view.locator('.item.hook').count()).toBe(count);
      await look(count);
    }
    await view
      .locator('.item.hook')
      .filter({ hasText: 'prettier' })
      .click({ position: { x: 80, y: 10 } });
    await view.locator('.problem').first().waitFor();
    await look('form');
    await page.keyboard.press('Escape');
  });
});
