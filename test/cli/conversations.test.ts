// Holds Hookwright's own steps to what Claude Code did in the recorded conversations.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { CONVERSATIONS, playConversation, recordingOf } from '../support/conversations.mjs';

it.for(CONVERSATIONS)('$name', async (conversation, { onTestFinished }) => {
  const { result, fired } = await playConversation(conversation, [], onTestFinished);
  expect(result, JSON.stringify(result)).toMatchObject({ passed: true });
  const recorded = fs.readFileSync(recordingOf(conversation), 'utf8').trim().split('\n');
  expect(fired).toEqual(recorded.map(line => JSON.parse(line)));
});
