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
  await page.locator(`.monaco-editor[data-uri$="${file}"] .squiggly-${kind}`).first().waitFor();
  await page.keyboard.press('F8');
  await page.keyboard.press('Escape');
  await page
    .locator('.editor-instance [class*=codicon-gutter-lightbulb], .editor-instance .lightBulbWidget:visible')
    .first()
    .waitFor();
  // A request for the light bulb may cancel ours.
  await expect
    .poll(async () => {
      if (!(await page.locator('.action-widget').isVisible())) await page.keyboard.press('Control+.');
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

it('reports a comment once, and links to the rule', async () => {
  fs.writeFileSync(`${place.project}/.claude/settings.local.json`, '{\n  // mine\n}\n');
  await openFile(page, '.claude/settings.local.json');
  await expect.poll(problems).toContain('JSON allows no comments');
  expect((await problems()).match(/comments/gi)).toHaveLength(1);
  await page.locator('.markers-panel').getByText('comment', { exact: true }).click();
  await page.locator('.monaco-editor[data-uri*="rules.md"]').getByText('### comment').waitFor();
});
