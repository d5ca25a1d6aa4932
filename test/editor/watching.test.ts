import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { command as hook, settings } from '../support/cli.mjs';
import { scratch } from '../support/scratch.mjs';
import { command, launch, openFile, pickItem, screenshot } from '../support/vscode/index.mjs';
import { serverProcesses } from '../support/vscode/processes.mjs';

const SETTINGS = '.claude/settings.json';
const PRIVATE = 'only-in-the-file';
const guard = code => `#!/bin/sh\nif grep -q force; then\n  echo "Force pushes are blocked" >&2\n  exit ${code}\nfi\n`;
const faultySkill = matcher =>
  `---\nhooks:\n  PreToolUse:\n    - matcher: ${matcher}\n      hooks: [{ type: command, command: date }]\n---\n`;
let place, editor, page;

const problems = async () => (await page.locator('.markers-panel .monaco-list-row').allInnerTexts()).join('\n');

/** Makes the folders and the file in one go, as git does. */
function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof text === 'string' ? text : JSON.stringify(text));
}

beforeAll(async () => {
  place = scratch({ files: { [SETTINGS]: settings('PreToolUse', hook(`echo ${PRIVATE}`), 'bash') } });
  editor = await launch({
    folder: place.project,
    settings: { 'hookwright.trace.server': 'verbose' },
  });
  page = editor.page;
  await openFile(page, SETTINGS);
  await command(page, 'Problems: Focus on Problems View');
  await page.locator('.markers-panel').getByText('"bash" matches no tool').waitFor();
});
afterAll(async () => {
  await editor?.close();
  place.remove();
});

it.for(['inside the workspace', 'outside the workspace', 'behind a link'])('follows a script %s', async where => {
  const script = `${where.startsWith('inside') ? place.project : place.home}/${where.split(' ')[0]}/deep/er/guard`;
  const named = where === 'behind a link' ? `${place.project}/linked` : script;
  if (named !== script) fs.symlinkSync(script, named);
  write(`${place.project}/.claude/settings.local.json`, settings('PreToolUse', hook(named), 'Bash'));
  await expect.poll(problems).toContain('missing-script');

  write(script, guard(2));
  await expect.poll(problems).toContain('script-not-executable');
  fs.chmodSync(script, 0o755);
  await expect.poll(problems).not.toContain('script-not-executable');
  write(script, guard(1));
  await expect.poll(problems).toContain('guard-exits-1');
  fs.rmSync(path.dirname(path.dirname(script)), { recursive: true });
  await expect.poll(problems).toContain('missing-script');
  fs.rmSync(`${place.project}/.claude/settings.local.json`);
  await expect.poll(problems).not.toContain('missing-script');
});

it('follows a file that only the editor watches', async () => {
  for (const matcher of ['taskstop', 'agent', 'bash']) {
    write(`${place.project}/${SETTINGS}`, settings('PreToolUse', hook(`echo ${PRIVATE}`), matcher));
    await expect.poll(problems).toContain(`"${matcher}" matches no tool`);
  }
});

it.for([
  ['a skill', 'edit', () => `${place.project}/.claude/skills/s/SKILL.md`],
  ['a nested command', 'read', () => `${place.project}/.claude/commands/git/push.md`],
  ["an agent of the user's", 'write', () => `${editor.home}/.claude/agents/a.md`],
  ["the user's settings", 'webfetch', () => `${editor.home}/.claude/settings.json`],
  ['a plugin', 'websearch', () => `${place.project}/plugins/mine/hooks/hooks.json`],
])('notices %s coming and going', async ([, matcher, pathOf]) => {
  const file = pathOf();
  write(file, file.endsWith('.md') ? faultySkill(matcher) : settings('PreToolUse', hook('date'), matcher));
  await expect.poll(problems).toContain(`"${matcher}" matches no tool`);
  fs.rmSync(file);
  await expect.poll(problems).not.toContain(`"${matcher}" matches no tool`);
});

it('follows an open file whose change the editor misses', async () => {
  const [target, link] = [`${place.home}/dotfiles/local.json`, '.claude/settings.local.json'];
  write(target, settings('PreToolUse', hook('date'), 'webfetch'));
  fs.symlinkSync(target, `${place.project}/${link}`);
  await page.locator('.markers-panel').getByText('"webfetch" matches no tool').dblclick();
  await page.locator('.monaco-editor[data-uri$="settings.local.json"]').getByText('Run event').waitFor();
  write(target, settings('PreToolUse', hook('date'), 'websearch'));
  await expect.poll(problems).toContain('"websearch" matches no tool');
  await command(page, 'View: Close Editor');
  fs.rmSync(`${place.project}/${link}`);
});

it('notices a file in managed-settings.d coming and changing', async () => {
  write(`${place.project}/.claude/settings.local.json`, settings('Stop', { type: 'http', url: 'http://localhost/a' }));
  const file = `${editor.managed}/managed-settings.d/10-urls.json`;
  write(file, { allowedHttpHookUrls: [] });
  await expect.poll(problems).toContain('url-not-allowed');
  write(file, {});
  await expect.poll(problems).not.toContain('url-not-allowed');
});

it('logs a start and a restart to one channel, without the text of files even when tracing, and watches on', async () => {
  const logs = () =>
    fs
      .readdirSync(editor.dir, { recursive: true, encoding: 'utf8' })
      .filter(name => /^Hookwright.*\.log$/.test(path.basename(name)))
      .map(name => fs.readFileSync(path.join(editor.dir, name), 'utf8'));
  await command(page, 'Developer: Set Log Level...');
  await pickItem(page, /^Trace$/);
  process.kill(serverProcesses(editor.dir)[0], 'SIGKILL');
  await expect.poll(logs).toEqual([expect.stringMatching(/server started[^]*server restarted/)]);
  write(`${place.project}/.claude/agents/late.md`, faultySkill('notebookedit'));
  await expect.poll(problems).toContain('"notebookedit" matches no tool');
  expect(logs()[0]).not.toMatch(new RegExp(`${PRIVATE}|matches no tool|textDocument/`));

  await command(page, 'Output: Show Output Channels...');
  await page.keyboard.type('Hookwright');
  await expect
    .poll(() => page.locator('.quick-input-list .label-name:visible').allInnerTexts())
    .toEqual(['Hookwright']);
  await page.keyboard.press('Enter');
  await page.locator('.part.panel .view-line').getByText('restarted').waitFor();
  await screenshot(page, 'log-channel');
});
