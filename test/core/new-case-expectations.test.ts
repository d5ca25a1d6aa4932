import { expect, it } from 'vitest';
import { writeFiles } from '../../scripts/profile.mjs';
import { isInDoubt, newCase } from '../../src/core/running/cases/new-case';
import { dryRunOutcomes } from '../../src/core/history/outcomes/dry-runs';
import { eventNamed } from '../../src/core/spec/events';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { reportIn } from '../support/dry-run';

const prints = answer => `echo '${JSON.stringify(answer)}'`;
const decides = (permissionDecision, more?) =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });
const withHooks = (event, commands) => ({
  '.claude/settings.json': { hooks: { [event]: [{ hooks: commands.map(text => command(text)) }] } },
});

/** Runs the hooks, and gives the seeds of the whole run and of the first hook's row. */
async function ran(name, ...commands) {
  const [event, place] = [eventNamed(name), placeWith({ files: withHooks(name, commands) })];
  const report = await reportIn(place, name);
  const seed = { project: place.project, event: name, payload: report.payload, files: [], neighbours: commands };
  const caseOf = from => newCase(event, from, { ...place, scratch: `${place.root}/scratch` }, '');
  async function passes(made) {
    writeFiles(place.project, { '.claude/hookwright/cases/a.json': { version: 1, cases: [made] } });
    return (await hookwright(place, ['test'])).code === 0;
  }
  const row = { ...seed, outcome: dryRunOutcomes(report, '', '')[0], command: commands[0] };
  return { event, place, run: { ...seed, report }, row, caseOf, passes };
}

it.for([
  [
    'a JSON deny',
    'PreToolUse',
    decides('deny', { permissionDecisionReason: 'No' }),
    { blocked: true, claudeSees: ['No'] },
  ],
  ['a block with its reason on stdout', 'PreToolUse', 'echo No; exit 2', { blocked: true }],
  ['a silent block', 'PreToolUse', 'exit 2', { blocked: true }],
  ['a question', 'PreToolUse', decides('ask'), { blocked: false, permission: 'ask' }],
  ['a halt', 'PreToolUse', prints({ continue: false }), { blocked: false, halted: true }],
  ['a block that ends the turn', 'PostToolBatch', 'echo No >&2; exit 2', { blocked: true }],
  [
    'context that sends Claude back',
    'Stop',
    prints({ hookSpecificOutput: { hookEventName: 'Stop', additionalContext: 'More' } }),
    { blocked: true, claudeSees: ['More'] },
  ],
])('a case saved from the row of %s passes', async ([, name, text, expected]) => {
  const { event, row, caseOf, passes } = await ran(name, text);
  expect(isInDoubt(event, row)).toBe(false);
  expect(caseOf(row).expect).toEqual({ ...expected, hookError: false });
  expect(await passes(caseOf(row))).toBe(true);
});

it('expects no message that depends on which of two guards finishes last', async () => {
  const { run, row, caseOf, passes } = await ran('PreToolUse', 'echo A >&2; exit 2', 'sleep 0.1; echo B >&2; exit 2');
  expect(caseOf(row)).toMatchObject({ only: 'echo A >&2; exit 2', expect: { claudeSees: ['A'] } });
  expect(await passes(caseOf(row))).toBe(true);
  for (const seed of [run, { ...row, command: undefined }])
    expect(caseOf(seed).expect).toEqual({ blocked: true, hookError: false });

  const named = (...neighbours) => caseOf({ ...row, command: neighbours[0], neighbours });
  expect(named('sh a/guard.sh', 'true').only).toBe('guard.sh');
  expect(named('sh a/guard.sh', 'sh a/secret-guard.sh').only).toBe('sh a/guard.sh');
  expect(named('sh a/guard.sh', 'sh a/guard.sh --strict').expect.claudeSees).toBeUndefined();
});

it("keeps passing when a slower guard is added, and fails when the first one's reason is gone", async () => {
  const [first, slower] = ['echo First >&2; exit 2', 'sleep 0.2; echo Slower >&2; exit 2'];
  const { place, run, caseOf, passes } = await ran('PreToolUse', first);
  expect(caseOf(run).expect.claudeSees).toEqual(['First']);
  writeFiles(place.project, withHooks('PreToolUse', [first, slower]));
  expect(await passes(caseOf(run))).toBe(true);
  writeFiles(place.project, withHooks('PreToolUse', ['echo Other >&2; exit 2', slower]));
  expect(await passes(caseOf(run))).toBe(false);
});

it('expects what the person says of a failed guard, so that the case passes once it is fixed', async () => {
  const { event, place, run, row, caseOf, passes } = await ran('PreToolUse', 'echo No >&2; exit 1');
  expect([isInDoubt(event, run), isInDoubt(event, row)]).toEqual([true, true]);
  const made = caseOf({ ...row, should: { blocked: true } });
  expect(made.name).toMatch(/^blocks /);
  expect(await passes(made)).toBe(false);
  writeFiles(place.project, withHooks('PreToolUse', ['echo No >&2; exit 2']));
  expect(await passes(made)).toBe(true);
});

it('needs no hook to fire for an action that should be allowed', async () => {
  const { run, caseOf } = await ran('PreToolUse');
  const fires = blocked => caseOf({ ...run, should: { blocked } }).expect.fires;
  expect([fires(false), fires(true)]).toEqual([false, undefined]);
});
