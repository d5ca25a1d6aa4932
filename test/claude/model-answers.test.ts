import fs from 'node:fs';
import { expect, it } from 'vitest';
import { corrected } from '../../src/core/history/outcomes/attribute';
import { answerBehind } from '../../src/core/history/outcomes/replay';
import { newCase } from '../../src/core/running/cases/new-case';
import { eventNamed } from '../../src/core/spec/events';
import { recallInput } from '../../src/node/transcripts/history';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { converse } from '../support/claude-code.mjs';
import { hookwright, placeWith, settings } from '../support/cli.mjs';

const NO = { ok: false, reason: 'nope' };

it.each([
  ['PreToolUse', { type: 'prompt' }, NO],
  ['PreToolUse', { type: 'prompt', continueOnBlock: true }, NO],
  ['PreToolUse', { type: 'agent' }, NO],
  ['Stop', { type: 'prompt' }, NO],
  ['Stop', { type: 'prompt' }, { ok: true }],
])('a case saved from the row of a %s hook %j holds the answer %j, and passes', async (name, fields, answer) => {
  const written = { ...fields, prompt: 'Fine?' };
  const place = placeWith({ files: { '.claude/settings.json': settings(name, written) } });
  await converse(place, { steps: [{ tool: 'Bash', input: { command: 'true' } }], verdict: JSON.stringify(answer) });
  const log = new OutcomeLog(`${place.home}/.claude`, place.project);
  await log.readHistory();
  const [event, hook] = [eventNamed(name), { written, handler: written }];
  const outcome = corrected(log.outcomes[0], hook);
  const seed = { project: place.project, event: name, payload: recallInput(event, outcome), outcome, files: [] };
  const made = newCase(event, { ...seed, answer: answerBehind(outcome, hook) }, { ...place, scratch: '/s' }, '/user');
  expect(made.answer).toEqual(answer);

  fs.mkdirSync(`${place.project}/.claude/hookwright/cases`, { recursive: true });
  fs.writeFileSync(`${place.project}/.claude/hookwright/cases/a.json`, JSON.stringify({ version: 1, cases: [made] }));
  expect((await hookwright(place, ['test'])).stdout).toContain('1 case, 0 failed.');
});
