// Advice is followed here on every event, and judged by what Claude Code makes of the result.
import { describe, expect, it } from 'vitest';
import { howToBeHeard, howToBlock, whyMisplaced } from '../../../src/core/configuration/advice';
import { combine } from '../../../src/core/running/dry-run/combine';
import { handlerEffect } from '../../../src/core/running/dry-run/handler-effect';
import { nearMisses } from '../../../src/core/running/dry-run/near-misses';
import { EVENTS } from '../../../src/core/spec/events';
import { command, settings } from '../../support/cli.mjs';
import { findingsIn } from '../../support/rules';

const HANDLER = command('hook');
const LOOP_WARNING = 'stop_hook_active';

function run(event, printed) {
  const stdout = typeof printed.stdout === 'object' ? JSON.stringify(printed.stdout) : (printed.stdout ?? '');
  const execution = { ending: 'finished', exitCode: 0, stderr: '', durationMs: 1, ...printed, stdout };
  const effect = handlerEffect(event, HANDLER, execution);
  return { ...combine(event, {}, [effect]), notes: nearMisses(event, HANDLER, 'hook', execution, effect) };
}

const answerIn = advice => JSON.parse(/print (\{.*\})\./.exec(advice)?.[1].replaceAll('…', 'words') ?? 'null');
const nested = (event, outputs) => ({ hookSpecificOutput: { hookEventName: event.name, ...outputs } });

function expectToBeHeard(event, advice) {
  const result = run(event, { stdout: answerIn(advice) });
  expect(result).toMatchObject({ blocked: false, halted: false, notes: [] });
  expect(advice.includes('To tell Claude') ? result.toClaude : result.toUser).toEqual(['words']);
}

function expectToBlock(event, advice) {
  const answer = answerIn(advice);
  const result = run(event, answer ? { stdout: answer } : { exitCode: 2, stderr: 'words' });
  expect(result.blocked).toBe(true);
  expect(advice.includes(LOOP_WARNING)).toBe(!!event.loops);
}

function follow(event, advice) {
  if (advice.includes('To tell')) expectToBeHeard(event, advice);
  if (/To block|only exit 2 blocks/.test(advice)) expectToBlock(event, advice);
  if (event.loops) expect(advice).not.toMatch(/(Name it|Change to|print .*) "additionalContext"/);
}

const echo = answer => `echo '${JSON.stringify(answer)}'`;

describe.for(EVENTS.map(event => [event.name, event]))('%s', ([name, event]) => {
  it('is told how to be heard and how to block', () => {
    expect(!!howToBlock(event)).toBe(!!event.guard);
    for (const advice of [howToBeHeard(event), howToBlock(event)]) follow(event, advice ?? '');
  });

  it('gets advice that works from a dry run', () => {
    const mistakes = [
      { stdout: 'Checked 3 files' },
      { exitCode: 1, stderr: 'No' },
      { exitCode: 2 },
      ...[{ decision: 'block' }, { decision: 'deny' }, { additionalContext: 'a' }].map(stdout => ({ stdout })),
      { stdout: nested(event, { permissionDecision: 'deny' }) },
    ];
    for (const note of mistakes.flatMap(mistake => run(event, mistake).notes)) follow(event, note);
  });

  it('is told to move a field only where it then takes effect', () => {
    const nothing = run(event, { stdout: {} });
    const values = { decision: 'block', continue: false, systemMessage: 'a' };
    for (const [field, value] of Object.entries(values))
      if (whyMisplaced(event, field, true)?.movable && event.outputs)
        expect(run(event, { stdout: { [field]: value } }), field).not.toEqual(nothing);
    for (const [field, value] of Object.entries({ additionalContext: 'a', updatedInput: {} })) {
      if (!whyMisplaced(event, field, false)?.movable) continue;
      const moved = run(event, { stdout: nested(event, { [field]: value }) });
      expect(moved, field).not.toEqual(nothing);
      expect(moved, field).toMatchObject({ blocked: false, notes: [] });
    }
  });

  it('gets advice and fixes that work from check', () => {
    const hooks = [
      'echo Remember to run the tests',
      'grep -q x && echo Blocked >&2 && exit 1',
      'grep -q x && exit 2',
      echo({ message: 'a' }),
      echo({ additionalContext: 'a' }),
      echo({ decision: 'deny' }),
      echo(nested(event, { context: 'a' })),
    ].map(text => command(text));
    const group = { if: 'Bash(ls)', hooks: [...hooks, command('true', { when: 'a', blocking: true, If: 'Bash' })] };
    const findings = findingsIn({ hooks: { [name]: [group] } });
    expect(findings.length).toBeGreaterThan(3);
    for (const { message, fix } of findings) {
      follow(event, `${message} ${fix?.title}`);
      if (!event.matcher?.tools) expect(`${message} ${fix?.title}`).not.toMatch(/(Use|or|Move|Rename to) "if"/);
    }
  });
});

describe.for(['Stop', 'SubagentStop'])('a hook on %s', name => {
  const event = EVENTS.find(one => one.name === name);

  it('may pass and print a line', () => expect(run(event, { stdout: 'All good' }).notes).toEqual([]));

  it.for([
    ['stop-loop', command(echo(nested(event, { additionalContext: 'a' })))],
    ['hook-event-name', command(echo({ hookSpecificOutput: { additionalContext: 'a' } }))],
    ['hook-event-name', command(echo(nested({ name: 'PostToolUse' }, { additionalContext: 'a' })))],
    ['text-beside-json', command(`echo Checking; ${echo({ decision: 'block', reason: 'a' })}`)],
    ['async-guard', command('grep -q x && exit 2', { async: true })],
    ['lost-exit-2', command('(exit 2); true')],
  ])('is warned of a loop by %s, and gets no fix that starts one', ([id, handler]) => {
    const found = findingsIn(settings(name, handler)).filter(({ rule }) => rule === id);
    expect(found.map(({ message, fix }) => [message, fix])).toEqual([
      [expect.stringContaining(LOOP_WARNING), undefined],
    ]);
  });
});

it.for([
  ['Stop', command('cat "$CLAUDE_FILE_PATHS"'), 'has no "tool_input" either'],
  ['Setup', { type: 'prompt', prompt: 'a' }, 'Use command.'],
  ['PermissionRequest', { type: 'prompt', prompt: 'Respond with BLOCK.' }, 'use a command hook'],
])('names nothing that %s lacks', ([name, handler, remedy]) => {
  expect(findingsIn(settings(name, handler)).map(({ message }) => message)).toEqual([expect.stringContaining(remedy)]);
});
