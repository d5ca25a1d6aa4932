import { expect, it, onTestFinished } from 'vitest';
import { thisMachine } from '../../src/node/machine';
import { consultModel } from '../../src/node/run/gate';
import { modelEnv, transcript } from '../support/claude-code.mjs';
import { command, placeWith, settings } from '../support/cli.mjs';
import { scriptedModel } from '../support/scripted-model.mjs';

const NO = '{"ok":false,"reason":"Not yet"}';
const hooks = {
  ...settings('SessionStart', command('touch ran')).hooks,
  ...settings('Stop', command('touch ran')).hooks,
};

async function ask(type, { env, program = process.env.CLAUDE_CODE_BIN, trusted = true } = {}) {
  const place = placeWith({
    files: { '.claude/settings.json': { hooks }, '.claude/settings.local.json': { disableAllHooks: false } },
    home: { '.claude/settings.json': { hooks } },
  });
  const model = await scriptedModel({ verdict: `I looked.\n${NO}` });
  onTestFinished(model.close);
  const host = { machine: thisMachine({ ...modelEnv(place, model.port), ...env }), trusted };
  const answer = await consultModel(
    { program, handler: { type }, question: '--Is it done?', project: place.project },
    host,
  );
  return { answer, place, request: model.requests.asides.at(-1) };
}

it.for([
  ['prompt', []],
  ['agent', ['Glob', 'Grep', 'Read']],
])('answers a %s hook with hooks off, no transcript and only these tools: %j', async ([type, tools]) => {
  const { answer, place, request } = await ask(type);
  expect(answer).toBe(NO);
  expect(JSON.stringify(request.messages)).toContain('--Is it done?');
  // Claude Code adds this name, which cannot be called, to any list of tools.
  const offered = (request.tools ?? []).map(({ name }) => name).filter(name => name !== 'DeferredToolPlaceholder');
  expect(offered.sort()).toEqual(tools);
  expect([place.has('ran'), transcript(place)]).toEqual([false, []]);
});

it('says what to do when Claude Code is signed out, missing or not allowed', async () => {
  await expect(ask('prompt', { env: { ANTHROPIC_API_KEY: undefined } })).rejects.toThrow('not signed in');
  await expect(ask('prompt', { program: '/no/such/claude' })).rejects.toThrow('hookwright.claudePath');
  await expect(ask('prompt', { trusted: false })).rejects.toThrow('Restricted Mode');
});
