import { expect, it } from 'vitest';
import { findClaudeCodeAt } from '../../scripts/programs.mjs';
import { command, placeWith, settings } from '../support/cli.mjs';
import { managedClaude, runConfirm, TOUCH } from '../support/confirm.mjs';

const logging = name => settings('PreToolUse', command(`echo ${name} >> "$CLAUDE_PROJECT_DIR/ran.log"; exit 2`));

it('runs only managed hooks in safe mode', async ({ skip }) => {
  const place = placeWith({
    files: { '.claude/settings.json': logging('project') },
    managed: { 'managed-settings.json': { ...logging('managed'), env: { CLAUDE_CODE_SAFE_MODE: '1' } } },
  });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip) });
  expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
  expect(place.read('ran.log')).toBe('managed\nmanaged\n');
});

it('runs only managed hooks in bare mode', async ({ skip }) => {
  const onPrompt = name => settings('UserPromptSubmit', command(`echo ${name} >> "$CLAUDE_PROJECT_DIR/ran.log"`));
  const place = placeWith({
    files: { '.claude/settings.json': onPrompt('project') },
    managed: { 'managed-settings.json': onPrompt('managed') },
  });
  const options = { claude: managedClaude(place, skip), env: { CLAUDE_CODE_SIMPLE: '1' } };
  const { json, stderr } = await runConfirm(place, 'UserPromptSubmit', {}, options);
  expect(json?.real, stderr).toMatchObject({ blocked: false, agrees: true });
  expect(place.read('ran.log')).toBe('managed\nmanaged\n');
});

it('runs the hook of the agent that the settings name once in Confirm, and once in the dry run', async () => {
  const agent = `---\nname: rev\ndescription: d\nhooks: ${JSON.stringify(logging('agent').hooks)}\n---\nhi\n`;
  const place = placeWith({ home: { '.claude/agents/rev.md': agent, '.claude/settings.json': { agent: 'rev' } } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH);
  expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
  expect(place.read('ran.log')).toBe('agent\nagent\n');
});

it('says that an old Claude Code ignores onFailure', async () => {
  const guard = settings('PreToolUse', command('exit 1', { onFailure: 'block' }));
  const place = placeWith({ files: { '.claude/settings.json': guard } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: findClaudeCodeAt('2.1.240') });
  expect(json.real, stderr).toMatchObject({ blocked: false, agrees: false });
  expect(json.real.caveats.join()).toContain('before 2.1.295 ignores "onFailure"');
  expect(JSON.stringify(json.verdict)).toContain('2.1.295');
});
