import { expect, it } from 'vitest';
import { dryRunOutcomes, trialSummary } from '../../src/core/history/outcomes/dry-runs';
import { statisticsOf } from '../../src/core/history/outcomes/statistics';
import { cellsOf, fits, RESULT_FILTERS } from '../../webview/outcomes/filter';
import { command, placeWith, settings } from '../support/cli.mjs';
import { reportIn } from '../support/dry-run';

const prints = answer => command(`echo '${JSON.stringify(answer)}'`);
const asks = prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } });

it.for([
  ['would block 1 of 1 call', command('echo no >&2; exit 2')],
  ['would block 1 of 1 call, 1 because it fails', command('exit 1', { onFailure: 'block' })],
  ['would ask you about 1 of 1 call', asks],
  ["would block 0 of 1 call; ends Claude's turn on 1", prints({ continue: false })],
  ['would block 0 of 1 call; fails without blocking on 1', command('exit 1')],
  ['would block 0 of 1 call; does not run on 1', command('exit 2'), { disableAllHooks: true }],
  ['would block 0 of 1 call', command('true')],
])('a trial on history says that the guard %s', async ([summary, hook, more]) => {
  const place = placeWith({ files: { '.claude/settings.json': { ...settings('PreToolUse', hook), ...more } } });
  expect(trialSummary('guard', [(await reportIn(place, 'PreToolUse')).decision], 1)).toBe(`guard ${summary}`);
});

it.for([
  [true, command('exit 1', { onFailure: 'block' })],
  [true, command('sleep 2', { onFailure: 'block', timeout: 0.1 })],
  [true, command('echo "sh: 0: cannot open guard.sh: No such file" >&2; exit 2')],
  [false, command('exit 1')],
])('the Blocked filter keeps a failed dry run only if that blocks: %s', async ([blocks, hook]) => {
  const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', hook) } });
  const report = await reportIn(place, 'PreToolUse');
  expect([report.blocked, ...dryRunOutcomes(report, 'id', '').map(RESULT_FILTERS.Blocked)]).toEqual([blocks, blocks]);
});

it('tells asks beside blocks, and claims nothing of a trial that was cancelled at once', () => {
  expect(trialSummary('g', ['blocked', 'asked'], 2)).toBe('g would block 1 of 2 calls; asks you about 1');
  expect(trialSummary('g', [], 5)).toBe('g was not tried; cancelled with 5 left');
});

const runs = (event, results, more?) =>
  results.map(result => ({ event, command: 'a', result, durationMs: 1, session: 's', ...more }));
const times = (count, result) => Array(count).fill(result);

it.for([
  ['three blocks, then a pass', [...times(3, 'blocked'), 'ok'], false],
  ['three blocks so far', times(3, 'blocked'), false],
  ['five blocks, then a pass', [...times(5, 'blocked'), 'ok'], false],
  ['five blocks and no pass', times(5, 'blocked'), true],
  ['blocks up to the limit, and a pass on a later turn', [...times(8, 'blocked'), 'ok'], true],
  ['added context without end', times(8, 'feedback'), true],
])('tells a gate from a loop: %s', ([, results, loops]) => {
  expect(statisticsOf(runs('Stop', results))[0].warning !== undefined).toBe(loops);
});

it('counts a failure as a block only where it stopped something, and each folder apart', () => {
  const closed = (event, project?) => runs(event, ['error'], { failedClosed: true, project });
  expect(
    statisticsOf([...closed('PreToolUse', 'a'), ...closed('PreToolUse', 'b'), ...closed('PostToolUse')]),
  ).toMatchObject([
    { project: 'a', blocks: 1, failures: 1 },
    { project: 'b', blocks: 1, failures: 1 },
    { blocks: 0, failures: 1 },
  ]);
});

it('filters by the words of the Result column', () => {
  const [row] = runs('PreToolUse', ['timeout'], { failedClosed: true });
  const filters = ['', 'Timed out', ' blocked pretool ', 'not named', 'feedback'];
  expect(filters.map(filter => fits(filter, cellsOf(row)))).toEqual([true, true, true, true, false]);
});
