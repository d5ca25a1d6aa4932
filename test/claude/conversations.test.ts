// Holds the recorded conversations to the program. `vitest -u` records them anew.
import fs from 'node:fs';
import { it } from 'vitest';
import { WITHOUT_STAND_IN, wrapped } from '../support/confirm.mjs';
import { CONVERSATIONS, playConversation, recordingOf } from '../support/conversations.mjs';
import { scratch } from '../support/scratch.mjs';

const REAL = ['--real', '--claude', process.env.CLAUDE_CODE_BIN];

it.concurrent.for(CONVERSATIONS)('$name', async (conversation, { expect, onTestFinished }) => {
  const { result, fired } = await playConversation(conversation, REAL, onTestFinished);
  expect(result, JSON.stringify(result)).toMatchObject({ passed: true, real: { agrees: true } });
  await expect(`${fired.map(event => JSON.stringify(event)).join('\n')}\n`).toMatchFileSnapshot(
    recordingOf(conversation),
  );
});

it("performs no call, and writes nothing in the person's home", async ({ expect, onTestFinished }) => {
  const steps = [
    { tool: 'Bash', input: { command: 'touch {{PROJECT}}/made' } },
    { tool: 'Bash', input: { command: 'touch {{PROJECT}}/made # question' } },
    { tool: 'Write', input: { file_path: '{{HOME}}/made', content: 'x' } },
  ];
  const { place, result, fired } = await playConversation({ name: 'calls', steps }, REAL, onTestFinished);
  expect(result, JSON.stringify(result)).toMatchObject({ real: { agrees: true } });
  expect(fired.filter(({ event }) => event === 'PostToolUse')).toHaveLength(3);
  expect([place.has('made'), fs.readdirSync(place.home)]).toEqual([false, []]);
});

it('sends no call without the stand-in', async ({ expect, onTestFinished }) => {
  const launcher = scratch();
  onTestFinished(launcher.remove);
  const args = ['--real', '--claude', wrapped(launcher, `${WITHOUT_STAND_IN}; exec "$CLAUDE" "$@"`)];
  const steps = [{ tool: 'Bash', input: { command: 'touch {{PROJECT}}/made' } }];
  const { place, result } = await playConversation({ name: 'call', steps }, args, onTestFinished);
  expect(result.real).toMatchObject({ agrees: null, sentence: expect.stringContaining('stand-in') });
  expect(place.has('made')).toBe(false);
});

it('goes by Claude Code where a step differs', async ({ expect, onTestFinished }) => {
  const steps = [{ tool: 'Bash', input: { command: 'echo differs' }, expect: { blocked: false } }];
  const { result } = await playConversation({ name: 'differs', steps }, REAL, onTestFinished);
  expect(result).toMatchObject({ passed: false, step: 1, real: { agrees: false } });
});

it('names a step that Claude Code cannot be made to fire', async ({ expect, onTestFinished }) => {
  const steps = [{ prompt: 'Go' }, { event: 'Stop' }];
  const { result } = await playConversation({ name: 'event', steps }, REAL, onTestFinished);
  expect(result.real).toMatchObject({ agrees: null, sentence: expect.stringContaining('Step 2') });
});
