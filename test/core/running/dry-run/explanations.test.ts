// The recorded cases hold what happens. These hold what a person is told about it.
import { expect, it } from 'vitest';
import { configure } from '../../../../src/core/configuration/configuration';
import { eventNamed } from '../../../../src/core/spec/events';
import { handlerEffect } from '../../../../src/core/running/dry-run/handler-effect';
import { nearMisses } from '../../../../src/core/running/dry-run/near-misses';
import { reportOn } from '../../../../src/core/running/dry-run/report';
import { command, placeWith, settings } from '../../../support/cli.mjs';
import { reportIn } from '../../../support/dry-run';

async function verdictOn(event, given, input = {}) {
  const { verdict } = await reportIn(placeWith({ files: { '.claude/settings.json': given } }), event, input);
  return { ...verdict, reasons: verdict.reasons.map(({ text }) => text) };
}

function replacing(tool_name, updatedToolOutput) {
  const answer = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput } });
  return verdictOn('PostToolUse', settings('PostToolUse', command(`echo '${answer}'`)), { tool_name });
}

it('gives the shape that works for a result that is ignored', async () => {
  expect(await replacing('Bash', 'redacted')).toMatchObject({
    kind: 'missed',
    reasons: [expect.stringMatching(/ignores this "updatedToolOutput".*not the string.*"interrupted": false/)],
  });
});

it('says when the shape of a result was not checked', async () => {
  const sentence = "Claude would read the hook's result in place of the tool's.";
  expect(await replacing('Glob', {})).toMatchObject({ sentence, caveats: [expect.stringContaining('not checked')] });
  expect(await replacing('mcp__a__b', 'text')).toMatchObject({ sentence, caveats: [] });
});

it('quotes the line that was taken for a worktree', async () => {
  expect(await verdictOn('WorktreeCreate', settings('WorktreeCreate', command('pwd; echo Done')))).toMatchObject({
    kind: 'crashed',
    reasons: [expect.stringContaining('refuses "Done" as a worktree. There is no such folder.')],
  });
});

it('says that a file is not watched, or that it is assumed to be', async () => {
  const alone = settings('FileChanged', command('true'));
  expect((await verdictOn('FileChanged', alone)).reasons).toEqual([expect.stringContaining('none names this file')]);
  const beside = { hooks: { ...alone.hooks, ...settings('SessionStart', command('true')).hooks } };
  expect((await verdictOn('FileChanged', beside)).caveats[0]).toContain('only if a hook adds it with "watchPaths"');
});

it('does not call it a failure when the dry run stops waiting for an async hook', () => {
  const [event, handler] = [eventNamed('PostToolUse'), command('sleep 99', { async: true, timeout: 1 })];
  const execution = { ending: 'timeout', stdout: '', stderr: '', limit: 1, durationMs: 60_000 };
  const effect = handlerEffect(event, handler, execution);
  expect(effect.failure).toBeUndefined();
  expect(nearMisses(event, handler, 'sleep', execution, effect)).toEqual([
    expect.stringContaining('after 60 s, so the dry run ended it. Claude Code would let it run on'),
  ]);
});

function answering(event, outputs, after = '') {
  const answer = JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...outputs } });
  return verdictOn(event, settings(event, command(`echo '${answer}'${after}`)));
}

it.for([
  ['Elicitation', { action: 'accept' }, "Answered: the server would get the hook's answer in place of yours."],
  ['ElicitationResult', { action: 'accept' }, 'Not blocked: the server would get an answer.'],
  ['PermissionDenied', { retry: true }, 'Claude would be told that it may try the call once more.'],
  ['MessageDisplay', { displayContent: '' }, "You would see the hook's text in place of Claude's."],
])('says what %s makes of %j', async ([event, outputs, sentence]) => {
  expect(await answering(event, outputs)).toMatchObject({ sentence, reasons: [] });
});

it.for([
  [{ action: 'decline' }, '; exit 1', 'its "action" counts only with exit 0'],
  [{ content: {} }, '', '"content" is ignored without an "action"'],
])('says why a server does not get %j%s', async ([outputs, after, reason]) => {
  expect(await answering('Elicitation', outputs, after)).toMatchObject({
    kind: 'missed',
    reasons: [expect.stringContaining(reason)],
  });
});

it('says when a verdict rests on the documentation', () => {
  const caveats = event =>
    reportOn(event, configure('/shop', []), { payload: {} }, { steps: [], others: [] }, []).verdict.caveats;
  expect(caveats({ ...eventNamed('Stop'), recorded: false })).toEqual([expect.stringContaining('documentation')]);
  expect(caveats(eventNamed('Stop'))).toEqual([]);
});
