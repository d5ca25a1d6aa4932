import { expect, it, onTestFinished } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { LINE_ENDS } from '../support/line-ends.mjs';

it.for(LINE_ENDS)('$kind with $ends loads: $loads', async ({ kind, loads, layOut }) => {
  const place = layOut();
  onTestFinished(place.remove);
  await play(place, {
    prompt: kind === 'skill' ? '/s' : 'go',
    args: [...(kind === 'agent' ? ['--agent', 's'] : []), '--allowedTools', 'Bash'],
    steps: [{ tool: 'Bash', input: { command: 'true' } }],
  });
  expect(place.has('ran.log')).toBe(loads);
});
