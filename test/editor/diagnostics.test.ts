import fs from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, launch, openFile, screenshot } from '../support/vscode/index.mjs';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/s/SKILL.md';
const GUARD = '.claude/hooks/guard.sh';
let place, editor, page;

const problems = async () =>
  (await page.locator('.markers-panel .monaco-list-row').allInnerTexts()).join('\n').replace(/\s+/g, ' ');

async function fixSquiggle(file, kind, title) {
  await openFile(page, file);
  const squiggle = page.locator(`.monaco-editor[data-uri$="${file}"] .squiggly-${kind}`).first();
  await squiggle.waitFor();
  // VS Code's own request for the light bulb may cancel ours, and the bulb may not show at all.
  await expect
    .poll(async () => {
      await page.keyboard.press('Escape');
      await squiggle.click({ force: true, timeout: 3000 }); // it lies under the text
      await page.keyboard.press('Control+.');
      await page.locator('.action-widget').getByText(title).waitFor({ timeout: 3000 });
      return true;
    })
    .toBe(true);
  await screenshot(page, `fix-${file.split('/').pop()}`);
  await page.keyboard.press('Enter');
}

async function saved(file) {
  await page.keyboard.press('Control+S');
  return place.read(file);
}

beforeAll(async () => {
  place = scratch({
    dir: 'my shop',
    files: {
      [SETTINGS]: settings('PreToolUse', hook(`"$CLAUDE_PROJECT_DIR"/${GUARD}`), 'bash'),
      [SKILL]:
        '---\nname: s\ndescription: Ours\nhooks:\n  PostToolUse:\n    - matcher: edit # keep\n      hooks:\n        - type: command\n          command: date\n---\nBody\n',
    },
  });
  editor = await launch({ folder: place.project });
  page = editor.page;
  await openFile(page, SETTINGS);
  await command(page, 'Problems: Focus on Problems View');
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it('fixes a squiggle in JSON', async () => {
  await expect.poll(problems).toContain('"bash" matches no tool');
  await fixSquiggle(SETTINGS, 'error', 'Change to "Bash"');
  await expect.poll(() => saved(SETTINGS)).toContain('"matcher": "Bash"');
  await expect.poll(problems).not.toContain('"bash" matches no tool');
});

it('fixes a squiggle in a SKILL.md', async () => {
  await fixSquiggle(SKILL, 'error', 'Change to "Edit"');
  await expect.poll(() => saved(SKILL)).toContain('- matcher: Edit # keep\n');
});

it('follows a script as it is created, made executable and edited', async () => {
  await expect.poll(problems).toContain('missing-script');
  fs.mkdirSync(`${place.project}/.claude/hooks`);
  fs.writeFileSync(
    `${place.project}/${GUARD}`,
    '#!/bin/sh\nif grep -q force; then\n  echo "Force pushes are blocked" >&2\n  exit 1\nfi\n',
  );
  await expect.poll(problems).toContain('script-not-executable');
  fs.chmodSync(`${place.project}/${GUARD}`, 0o755);
  await expect.poll(problems).not.toContain('script-not-executable');

  await expect.poll(problems).toContain('guard-exits-1');
  await expect.poll(problems).toContain('guard.sh, line 4: ');
  await fixSquiggle(GUARD, 'warning', 'exit 2');
  await expect.poll(problems).not.toContain('guard-exits-1');
  await expect.poll(() => saved(GUARD)).toContain('exit 2');
});

it('makes a script executable with a quick fix', async () => {
  fs.chmodSync(`${place.project}/${GUARD}`, 0o644);
  await fixSquiggle(SETTINGS, 'error', 'executable');
  await expect.poll(() => fs.statSync(`${place.project}/${GUARD}`).mode & 0o777).toBe(0o755);
});

it('has the squiggle in its place after a script was rewritten out of sight', async () => {
  fs.writeFileSync(`${place.project}/${GUARD}`, place.read(GUARD).replace('exit 2', 'exit 1'));
  await expect.poll(problems).toContain('guard-exits-1');
  await fixSquiggle(GUARD, 'warning', 'exit 2');
  await expect.poll(() => saved(GUARD)).toContain('exit 2');
});

it('reports a manifest that keeps its plugin from loading, and fixes it', async () => {
  const manifest = 'guard/.claude-plugin/plugin.json';
  for (const folder of ['.claude-plugin', 'hooks'])
    fs.mkdirSync(`${place.project}/guard/${folder}`, { recursive: true });
  fs.writeFileSync(`${place.project}/guard/hooks/hooks.json`, JSON.stringify(settings('Stop', hook('date'))));
  fs.writeFileSync(`${place.project}/${manifest}`, '{\n  "name": "guard",\n  "version": 1.0\n}\n');
  await expect.poll(problems).toContain('These hooks never run. The plugin does not load.');
  await fixSquiggle(manifest, 'error', 'Change to "1.0"');
  await expect.poll(problems).not.toContain('The plugin does not load.');
  await expect.poll(() => saved(manifest)).toContain('"version": "1.0"');
});

it('reports a comment once, and links to the rule', async () => {
  fs.writeFileSync(`${place.project}/.claude/settings.local.json`, '{\n  // mine\n}\n');
  await openFile(page, '.claude/settings.local.json');
  await expect.poll(problems).toContain('JSON allows no comments');
  expect((await problems()).match(/comments/gi)).toHaveLength(1);
  await page.locator('.markers-panel').getByText('comment', { exact: true }).click();
  await page.locator('.monaco-editor[data-uri*="rules.md"]').getByText('### comment').waitFor();
});
