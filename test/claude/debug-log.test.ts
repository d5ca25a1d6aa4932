import { expect, it } from 'vitest';
import { eventNamed } from '../../src/core/spec/events';
import { recallInput } from '../../src/node/transcripts/history';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { converse } from '../support/claude-code.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { SUBAGENT_TASK } from '../support/scripted-model.mjs';

const bash = line => ({ tool: 'Bash', input: { command: line } });
const on = (word, text, more?) => command(text, { if: `Bash(echo ${word})`, ...more });
const answer = (hookEventName, fields) => JSON.stringify({ hookSpecificOutput: { hookEventName, ...fields } });
const DENY = `echo '${answer('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'Not that' })}'`;

const waiting = condition => `until ${condition}; do sleep 0.05; done`;
const SCRIPTS = {
  'deny.sh': DENY,
  'overlap.sh': `echo >> started; ${waiting('[ $(wc -l < started) -gt 1 ]')}`,
  'outlast.sh': waiting('grep -rq "deny.sh] finished" "$HOME/.claude/debug"'),
};

async function played(flags, hooks, script, allowed = 'Bash') {
  const groups = Object.entries(hooks).map(([event, handlers]) => [event, [{ hooks: handlers }]]);
  const files = { '.claude/settings.json': { hooks: Object.fromEntries(groups) }, ...SCRIPTS };
  const place = placeWith({ files });
  await converse(place, { ...script, args: [...flags, '--permission-mode', 'default', '--allowedTools', allowed] });
  const { outcomes } = (await hookwright(place, ['log', '--json'])).json;
  const rows = outcomes.map(({ event, input, command, result, record }) =>
    [event, input, command, result, record].map(cell => cell ?? '-').join(' | '),
  );
  const log = new OutcomeLog(`${place.home}/.claude`, place.project);
  await log.readHistory();
  return { outcomes, rows: rows.sort(), log };
}

const HOOKS = {
  UserPromptSubmit: [command('true prompt')],
  PreToolUse: [
    on('a', 'sleep 0.1'),
    on('a', 'true\n# [two] lines'),
    on('a', 'echo said', { statusMessage: 'Checking' }),
    on('b', 'echo no >&2; exit 2'),
    on('c', 'sleep 30', { timeout: 0.2 }),
    on('c', 'exit 1'),
    on('c', 'nope', { args: [] }),
    on('d', 'sh deny.sh'),
    on('e', 'exit 3', { onFailure: 'block' }),
    on('sub', 'true sub'),
  ],
  PostToolUse: [on('a', 'true later', { async: true })],
  Stop: [command('true stop')],
  SessionEnd: [command('exit 4')],
};
const SCRIPT = {
  steps: [
    ...[...'abcde'].map(word => bash(`echo ${word}`)),
    { tool: 'Agent', input: { description: 'x', prompt: SUBAGENT_TASK, run_in_background: false } },
  ],
  subagentSteps: [bash('echo sub')],
};
const TOLD = [
  'PreToolUse | echo a | Checking | ok | transcript',
  'PreToolUse | echo b | echo no >&2; exit 2 | blocked | transcript',
  'PreToolUse | echo c | sleep 30 | timeout | transcript',
  'PreToolUse | echo c | exit 1 | error | transcript',
  'PreToolUse | echo c | nope | error | transcript',
  'PreToolUse | echo e | exit 3 | error | transcript',
  'Stop | - | true stop | ok | transcript',
];
const WITH_LOG = [
  ...TOLD,
  'UserPromptSubmit | - | true prompt | ok | debug-log',
  'PreToolUse | echo a | sleep 0.1 | ok | debug-log',
  'PreToolUse | echo a | true\n# [two] lines | ok | debug-log',
  'PostToolUse | echo a | true later | ok | debug-log',
  'PreToolUse | echo d | sh deny.sh | blocked | transcript',
  'PreToolUse | echo sub | true sub | ok | debug-log',
];

it.each([
  [[], [...TOLD, 'PreToolUse | echo d | - | blocked | transcript']],
  [['--debug=hooks'], WITH_LOG],
  [['--debug'], [...WITH_LOG, 'SessionEnd | - | exit 4 | error | debug-log']],
])('has one row for each recorded run, with the flags %j', async (flags, expected) => {
  const { rows, outcomes } = await played(flags, HOOKS, SCRIPT);
  expect(rows).toEqual([...expected].sort());
  if (flags.length === 0) return;
  const outcomeOf = text => outcomes.find(({ command }) => command === text);
  expect(outcomeOf('sleep 0.1').durationMs).toBeGreaterThanOrEqual(100);
  expect(outcomeOf('echo no >&2; exit 2').durationMs).toEqual(expect.any(Number));
  expect(outcomeOf('true later').durationMs).toBeNull();
  expect(outcomeOf('true sub').agent).toEqual(expect.any(String));
});

it('ties a silent run to no call when parallel calls could each have caused it', async () => {
  const { rows } = await played(
    ['--debug=hooks'],
    { PreToolUse: [command('sh overlap.sh'), on('b', 'echo no >&2; exit 2')] },
    { steps: [[bash('echo a'), bash('echo b')], bash('echo c')] },
  );
  const silent = rows.filter(row => row.includes('overlap'));
  // The hook that ends last may find its call the only one still open.
  expect(silent).toHaveLength(3);
  expect(silent).toContain('PreToolUse | - | sh overlap.sh | ok | debug-log');
  expect(silent).toContain('PreToolUse | echo c | sh overlap.sh | ok | debug-log');
  expect(rows.filter(row => !silent.includes(row))).toEqual([
    'PreToolUse | echo b | echo no >&2; exit 2 | blocked | transcript',
  ]);
});

it('names no hook for a JSON deny that two could have printed', async () => {
  const { log } = await played(
    ['--debug=hooks'],
    { PreToolUse: [command('sh outlast.sh'), command('sh deny.sh')] },
    { steps: [bash('echo a')] },
  );
  expect(log.outcomes.map(({ command, result, unsure }) => [command, result, unsure])).toEqual([
    ['sh deny.sh', 'ok', true],
    ['sh outlast.sh', 'ok', true],
    [null, 'blocked', undefined],
  ]);
});

it('rebuilds the input of a silent run, and counts the context that hooks add', async () => {
  const context = (event, length) => command(`echo '${answer(event, { additionalContext: 'x'.repeat(length) })}'`);
  const { log } = await played(
    ['--debug=hooks'],
    {
      SessionStart: [command('echo hello')],
      UserPromptSubmit: [command('true')],
      PreToolUse: [command('echo unseen')],
      PostToolUse: [command('true'), context('PostToolUse', 3000)],
    },
    { prompts: ['one', 'two'], steps: [bash('echo é')] },
  );
  const inputs = log.outcomes.filter(run => run.logOnly).map(run => recallInput(eventNamed(run.event), run));
  expect(inputs.map(input => input.prompt ?? input.tool_response.stdout)).toEqual(['one', 'é', 'two']);
  expect(log.outcomes.filter(run => run.contextLength).map(run => [run.event, run.contextLength])).toEqual([
    ['SessionStart', 5],
    ['PostToolUse', 3000],
  ]);
});

it('adds no row where every hook says something, and names those that the transcript does not', async () => {
  const prints = value => `echo '${typeof value === 'string' ? value : JSON.stringify(value)}'`;
  const once = text => `grep -q 'active":true' && exit 1; ${text}`;
  const pretty = JSON.stringify(JSON.parse(DENY.slice(6, -1)), null, 2);
  const permits = (name, decision) =>
    command(prints(answer('PermissionRequest', { decision })), { if: `Bash(touch ${name})` });
  const hooks = {
    SessionStart: [command(prints(answer('SessionStart', { additionalContext: 'hello' })))],
    UserPromptSubmit: [
      command(
        `grep -q '"one"' && { echo no >&2; exit 2; }; ${prints(answer('UserPromptSubmit', { additionalContext: 'é' }))}`,
      ),
    ],
    PreToolUse: [
      on('a', prints(pretty)),
      on('b', prints({ decision: 'block', reason: 'old', systemMessage: 'note' })),
      on('c', 'sleep 30', { timeout: 0.2, onFailure: 'block' }),
      on('d', 'sh ./nope.sh'),
      on('e', 'echo "{broken"'),
    ],
    PermissionRequest: [permits('a', { behavior: 'deny', message: 'no' }), permits('b', { behavior: 'allow' })],
    PostToolUse: [
      on('e', prints({ systemMessage: 'later' }), { async: true }),
      on('f', prints({ decision: 'block', reason: 'fix' })),
      on('f', 'sleep 0.3; echo wrong >&2; exit 2'),
    ],
    Stop: [
      command(once('echo no >&2; exit 2'), { statusMessage: 'Gate' }),
      command(once(prints({ decision: 'block', reason: 'on' }))),
    ],
    SubagentStop: [command(once(prints({ decision: 'block', reason: 'more' })))],
  };
  const steps = [
    ...[...'abcdef'].map(word => bash(`echo ${word}`)),
    bash('touch a'),
    bash('touch b'),
    SCRIPT.steps.at(-1),
  ];
  const [plain, logged] = await Promise.all(
    [[], ['--debug=hooks']].map(
      async flags => (await played(flags, hooks, { prompts: ['one', 'two'], steps }, 'Read')).outcomes,
    ),
  );
  const summary = outcomes => outcomes.map(({ event, result, record }) => `${event} ${result} ${record}`).sort();
  expect(summary(logged)).toEqual(summary(plain));
  expect(new Set(plain.map(({ event }) => event))).toEqual(new Set(Object.keys(hooks)));
  expect(logged.filter(({ hook }) => !hook)).toEqual([]);
});
