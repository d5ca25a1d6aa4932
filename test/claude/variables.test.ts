import { expect, it } from 'vitest';
import { NOT_FROM_A_PROJECT, NOT_FROM_SETTINGS } from '../../src/core/spec/reserved-variables';
import { PATH_VARIABLES, SESSION_VARIABLES, variableMyth } from '../../src/core/spec/variables';
import { listing, play } from '../support/claude-code.mjs';
import { command, placeWith, settings } from '../support/cli.mjs';

it('sets none of the variables that are reported as never set', async () => {
  const { hooks } = settings('PostToolUse', command('env > "$CLAUDE_PROJECT_DIR/env"'));
  const place = placeWith({
    files: { '.claude/skills/s/SKILL.md': `---\ndescription: S\nhooks: ${JSON.stringify(hooks)}\n---\nGo` },
  });
  await play(place, {
    prompt: '/s',
    steps: [{ tool: 'Write', input: { file_path: `${place.project}/a`, content: 'a' } }],
  });
  const names = place.read('env').match(/^\w+(?==)/gm);
  expect(names.filter(name => name in PATH_VARIABLES).sort()).toEqual(['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PROJECT_DIR']);
  expect(names.filter(name => variableMyth(name) || name === 'CLAUDE_ENV_FILE')).toEqual([]);
  expect(names).toEqual(expect.arrayContaining(Object.keys(SESSION_VARIABLES)));
});

it.for([
  ['files', '.claude/settings.json', [...NOT_FROM_A_PROJECT, ...NOT_FROM_SETTINGS]],
  ['files', '.claude/settings.local.json', [...NOT_FROM_A_PROJECT, ...NOT_FROM_SETTINGS]],
  ['home', '.claude/settings.json', NOT_FROM_SETTINGS],
])('keeps the reserved variables in %s %s from hooks', async ([folder, file, names]) => {
  const env = Object.fromEntries([...names, 'ORDINARY'].map(name => [name, '0']));
  const hooks = settings('SessionStart', command('env > "$CLAUDE_PROJECT_DIR/env"'));
  const place = placeWith({ [folder]: { [file]: { ...hooks, env } } });
  await listing(place);
  const lines = place.read('env').split('\n');
  expect(Object.keys(env).filter(name => lines.includes(`${name}=0`))).toEqual(['ORDINARY']);
});
