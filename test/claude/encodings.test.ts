import { expect, it, onTestFinished } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { ENCODED_FILES, ENCODED_PLUGIN_LISTS } from '../support/encoded-files.mjs';

it.for(ENCODED_FILES)('$file in $encoding loads: $loads', async ({ file, loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  await play(place, {
    prompt: file.endsWith('SKILL.md') ? '/s' : 'go',
    args: ['--plugin-dir', 'plugin', '--allowedTools', 'Bash'],
    steps: [{ tool: 'Bash', input: { command: 'true' } }],
  });
  expect(place.has('ran.log')).toBe(loads);
});

it.for(ENCODED_PLUGIN_LISTS)('a plugin with $name in $encoding loads: $loads', async ({ loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  await play(place, { steps: [{ tool: 'Bash', input: { command: 'true' } }] });
  expect(place.has('ran.log')).toBe(loads);
});
