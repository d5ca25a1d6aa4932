import { expect, it } from 'vitest';
import { PATH_VARIABLES, variableMyth } from '../../src/core/spec/variables';
import { play } from '../support/claude-code.mjs';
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
});
