import { expect, it } from 'vitest';
import { verifyStop } from '../../../../src/core/running/dry-run/verify-stop';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { mod } from '../../../support/confirm.mjs';
import { reportIn } from '../../../support/dry-run';

const SECOND_PASS = `grep -q 'active":true'`;
const PROMPT = { type: 'prompt', prompt: 'Done?' };
const stopping = handlers => placeWith({ files: { '.claude/settings.json': settings('Stop', handlers) } });
const verify = (place, options?) =>
  verifyStop(stop_hook_active => reportIn(place, 'Stop', { stop_hook_active }, options), false);

it.for([
  [command('true'), /^Lets Claude stop/],
  [command(`${SECOND_PASS} || exit 2`), /^Blocks once/],
  [command(`${SECOND_PASS} && exit 0; ls dist/missing.js || exit 2`), /^Blocks once/],
  [command(`${SECOND_PASS} && exit 0; grep x missing.js`), /^Blocks once/],
  [command('echo no >&2; exit 2'), /^Would loop: it blocks/],
  [command('ls dist/missing.js || exit 2'), /^Would loop: it blocks/],
  [[command('exit 2'), command('exit 1')], /^Would loop: it blocks/],
  [command('if true'), /^Would loop: it crashes/],
  [command('exit 1'), /^Hook error, which is no block/],
  [command(`${SECOND_PASS} && exit 1; exit 2`), /^Hook error on the last pass/],
  [command('sleep 5', { timeout: 0.1 }), /^Timeout, which is no block/],
  [command('exit 2', { async: true }), /^Lets Claude stop/],
  [command('exit 2', { asyncRewake: true }), /^Would loop: it wakes Claude/],
  [command(`${SECOND_PASS} || exit 2`, { asyncRewake: true }), /^Wakes Claude once/],
  [PROMPT, /^Cannot tell without an answer/],
])('verifies %j', async ([handlers, sentence]) => {
  expect((await verify(stopping(handlers))).sentence).toMatch(sentence);
});

it('says that one answer stood for both passes', async () => {
  expect(await verify(stopping(PROMPT), { answers: { '*': '{"ok": false}' } })).toMatchObject({
    behaviour: 'unknown',
    sentence: 'Would loop only if the answer stays the same.',
    details: [expect.stringMatching(/^One answer stood for both passes/)],
  });
});

it.for([
  ['first', 'touch waiting; sleep 60'],
  ['second', `${SECOND_PASS} || exit 2; touch waiting; sleep 60`],
])('has no verdict when cancelled in the %s pass', async ([, text]) => {
  const place = stopping(command(text));
  const cancel = new AbortController();
  const verification = verify(place, { signal: cancel.signal });
  await expect.poll(() => place.has('waiting'), { timeout: 10_000 }).toBe(true);
  cancel.abort();
  expect((await verification).sentence).toBe('Cancelled: there is no verdict.');
});

it.for([
  ['true', 'unknown', 'Lets Claude stop'],
  ['exit 2', 'loops', 'Would loop'],
])('says first that a mod may change what %j does', async ([line, behaviour, words]) => {
  const home = mod('.claude/skills/pilot', `on('classic.Stop', () => ({}));`);
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', command(line)) }, home });
  const sentence = expect.stringMatching(`^A mod may change this verdict. ${words}`);
  expect(await verify(place)).toMatchObject({ behaviour, sentence });
});
