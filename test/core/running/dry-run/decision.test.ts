import { expect, it } from 'vitest';
import { newCase } from '../../../../src/core/running/cases/new-case';
import { confirmationOf } from '../../../../src/core/running/confirm/confirmation';
import { published } from '../../../../src/core/running/dry-run/report';
import { eventNamed } from '../../../../src/core/spec/events';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { reportIn } from '../../../support/dry-run';

const prints = (answer, more?) => command(`echo '${JSON.stringify(answer)}'`, more);
const answers = permissionDecision =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } });
const tells = (additionalContext, more?) =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext } }, more);
const placeOn = (event, hook, matcher?) =>
  placeWith({ files: { '.claude/settings.json': settings(event, hook, matcher) } });
const run = (event, hook, matcher?) => reportIn(placeOn(event, hook, matcher), event);

it.for([
  ['blocked', 'blocked', 'PreToolUse', command('echo no >&2; exit 2')],
  ['blocked', 'halted', 'PreToolUse', answers('defer')],
  ['failedClosed', 'crashed', 'PreToolUse', command('exit 1', { onFailure: 'block' })],
  ['failedClosed', 'crashed', 'PostToolUse', command('if true')],
  ['halted', 'halted', 'PreToolUse', prints({ continue: false })],
  ['asked', 'asks', 'PreToolUse', answers('ask')],
  ['approved', 'passed', 'PreToolUse', answers('allow')],
  ['feedback', 'feedback', 'PostToolUse', command('echo no >&2; exit 2')],
  ['failedOpen', 'missed', 'PreToolUse', command('exit 1')],
  ['notRun', 'missed', 'PreToolUse', command('exit 2'), 'Edit'],
  ['passed', 'passed', 'PreToolUse', command('true')],
  ['passed', 'missed', 'PreToolUse', prints({ permissionDecision: 'deny' })],
  ['passed', 'undecided', 'PreToolUse', { type: 'prompt', prompt: 'Safe?' }],
])('%s is shown as %s on %s', async ([decision, kind, event, hook, matcher]) => {
  expect(await run(event, hook, matcher)).toMatchObject({ decision, verdict: { kind } });
});

it('keeps its working fields out of --json', async () => {
  const json = JSON.parse(JSON.stringify(published(await run('PreToolUse', { type: 'prompt', prompt: 'Safe?' }))));
  expect(Object.keys(json).sort().join(' ')).toBe(
    'blocked event halted handlers mods others outputs payload permission proceeds toClaude toUser undecided updatedInput verdict',
  );
});

it("tells a later turn by the hook's setting, and not by its words", async () => {
  const silence = { version: '2.1.0', blocked: false, halted: false, claudeSees: [], endings: [], caveats: [] };
  const later = await run('PreToolUse', tells('Hello', { async: true }));
  const atOnce = await run('PreToolUse', tells('On a later turn: Hello'));
  expect(atOnce.toClaude).toEqual(later.toClaude);
  expect([later, atOnce].map(report => confirmationOf(report, silence).agrees)).toEqual([true, false]);
});

it.for([
  [command('echo Not that >&2; exit 2'), 'Not that'],
  [tells('Hello', { async: true }), 'Hello'],
])("a new case expects the hook's own words: %j", async ([hook, words]) => {
  const place = placeOn('PreToolUse', hook);
  const report = await reportIn(place, 'PreToolUse');
  const seed = { project: place.project, event: 'PreToolUse', payload: report.payload, files: [], report };
  const made = newCase(eventNamed('PreToolUse'), seed, { ...place, scratch: '/scratch' }, '');
  expect(made.expect.claudeSees).toEqual([words]);
});
