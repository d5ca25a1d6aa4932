import { expect, it } from 'vitest';
import { eventNamed } from '../../src/core/spec/events';
import { recallInput } from '../../src/node/transcripts/history';
import { OutcomeLog } from '../../src/node/transcripts/outcome-log';
import { converse } from '../support/claude-code.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { SUBAGENT_TASK } from '../support/scripted-model.mjs';

const prints = answer => `echo '${JSON.stringify(answer)}'`;
const specific = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const bash = line => ({ tool: 'Bash', input: { command: line } });
const on = (word, text, more?) => command(text, { if: `Bash(echo ${word})`, ...more });
const once = text => `grep -q 'active":true' || { ${text}; }`;

async function played(hooks, script, layout?) {
  const groups = Object.entries(hooks).map(([event, handlers]) => [event, [{ hooks: handlers }]]);
  const place = placeWith({ ...layout, files: { '.claude/settings.json': { hooks: Object.fromEntries(groups) } } });
  await converse(place, script);
  const { outcomes } = (await hookwright(place, ['log', '--json'])).json;
  const rows = outcomes.map(({ event, result, message, hook, failedClosed }) =>
    [event, result, failedClosed && 'closed', hook ? 'named' : 'unnamed', message.split(/[\n;]/)[0]]
      .filter(Boolean)
      .join(' '),
  );
  return { place, rows };
}

it('tells tool outcomes apart, one row each', async () => {
  const { rows } = await played(
    {
      PreToolUse: [
        on('a', prints(specific('PreToolUse', { permissionDecision: 'ask', permissionDecisionReason: 'Sure?' }))),
        on('b', 'exit 3', { onFailure: 'block' }),
        on('c', 'sleep 30', { timeout: 0.3, onFailure: 'block' }),
        on('d', 'sh ./nope.sh'),
        { type: 'prompt', prompt: 'Fine?', continueOnBlock: true, if: 'Bash(echo e)' },
        on('f', prints({ decision: 'block', reason: 'old', systemMessage: 'note' })),
        on('g', 'sh', { args: ['-c', 'echo "[x]: y" >&2; exit 2'] }),
        on('j', 'echo only stdout; exit 1'),
        on('z', prints({ continue: false, stopReason: 'halt' })),
      ],
      PostToolUse: [
        on('h', prints({ decision: 'block', reason: 'fix', ...specific('PostToolUse', { additionalContext: 'c' }) })),
        on('i', prints(specific('PostToolUse', { additionalContext: 'fact' }))),
      ],
    },
    { steps: [...'abcdefghijz'].map(word => bash(`echo ${word}`)), verdict: '{"ok":false,"reason":"nope"}' },
  );
  expect(rows).toEqual([
    'PreToolUse ok named ask: Sure?',
    'PreToolUse error closed named failed',
    'PreToolUse timeout closed named timed out',
    expect.stringMatching(/^PreToolUse error (closed )?named .*nope\.sh/),
    'PreToolUse blocked named nope',
    'PreToolUse blocked unnamed old',
    'PreToolUse blocked named [x]: y',
    'PostToolUse feedback named fix',
    'PostToolUse ok named fact',
    'PreToolUse error named only stdout',
    'PreToolUse ok named Ended the turn. halt',
  ]);
});

it('tells permission answers', async () => {
  const answer = (name, decision) =>
    command(prints(specific('PermissionRequest', { decision })), { if: `Bash(touch ${name})` });
  const hooks = {
    PermissionRequest: [answer('a', { behavior: 'deny', message: 'no' }), answer('b', { behavior: 'allow' })],
  };
  const { rows } = await played(hooks, {
    args: ['--permission-mode', 'default'],
    steps: [bash('touch a'), bash('touch b')],
  });
  expect(rows).toEqual(['PermissionRequest blocked unnamed no', 'PermissionRequest ok unnamed allow']);
});

it('tells blocked prompts, compactions and batches, in a folder with a long name', async () => {
  const { rows } = await played(
    {
      SessionStart: [command(prints(specific('SessionStart', { additionalContext: 'hello' })))],
      UserPromptSubmit: [command('grep -q \'"one"\' && { echo secret >&2; exit 2; }; true')],
      PostToolBatch: [command('echo enough >&2; exit 2')],
      PreCompact: [command('echo keep >&2; exit 2')],
    },
    { prompts: ['one', 'two', '/compact'], steps: [bash('true')] },
    { dir: `é ${'a'.repeat(200)}` },
  );
  expect(rows).toEqual([
    'SessionStart ok named hello',
    'UserPromptSubmit blocked named secret',
    expect.stringMatching(/^PostToolBatch blocked named enough/),
    'PreCompact blocked named keep',
  ]);
});

it('tells every Stop hook of both passes once, and a blocked subagent', async () => {
  const { rows } = await played(
    {
      Stop: [
        command('true'),
        command('echo out'),
        command('echo bad >&2; exit 1'),
        command(once('echo no >&2; exit 2'), { statusMessage: 'Gate' }),
      ],
      SubagentStop: [command(once(prints({ decision: 'block', reason: 'more' })))],
    },
    { steps: [{ tool: 'Agent', input: { description: 'x', prompt: SUBAGENT_TASK, run_in_background: false } }] },
  );
  const both = ['Stop error named bad', 'Stop ok named', 'Stop ok named out'];
  expect(rows.sort()).toEqual(
    [...both, ...both, 'Stop blocked named no', 'Stop ok named', 'SubagentStop blocked named more'].sort(),
  );
});

it.each([
  ['I cannot tell', 'Stop error named The agent gave no answer'],
  ['{"ok":true}', 'Stop ok named'],
])('tells whether a Stop agent that said %s gave an answer', async (verdict, row) => {
  const { rows } = await played(
    { Stop: [{ type: 'agent', prompt: 'Done?' }, command('true', { async: true })] },
    { verdict },
  );
  expect(rows.sort()).toEqual([row, 'Stop ok named Started in the background']);
});

it("shows a crash's error, and not the start of its traceback", async () => {
  const crash = code => `python3 -c '${code}'`;
  const { rows } = await played(
    {
      PreToolUse: [
        on('a', crash('{}["path"]')),
        on('b', crash('{}["closed"]'), { onFailure: 'block' }),
        on('c', crash('import sys; print("x" * 3000, file=sys.stderr); {}["late"]')),
      ],
    },
    { steps: [...'abc'].map(word => bash(`echo ${word}`)) },
  );
  expect(rows).toEqual([
    "PreToolUse error named KeyError: 'path'",
    "PreToolUse error closed named KeyError: 'closed'",
    "PreToolUse error named KeyError: 'late'",
  ]);
});

it('rebuilds the input that each hook really got', async () => {
  const logging = [command('cat >> "$CLAUDE_PROJECT_DIR/inputs"; echo seen')];
  const blockOnce = command(once('echo no >&2; exit 2'));
  const hooks = { UserPromptSubmit: logging, PreToolUse: logging, PostToolUse: logging, Stop: [...logging, blockOnce] };
  const { place } = await played(hooks, { prompts: ['hello'], steps: [bash('echo é')] });
  const log = new OutcomeLog(`${place.home}/.claude`, place.project);
  await log.readHistory();
  const rebuilt = log.outcomes
    .filter(({ message }) => message === 'seen')
    .map(outcome => recallInput(eventNamed(outcome.event), outcome));
  expect(place.read('inputs').trim().split('\n').map(JSON.parse)).toMatchObject(rebuilt);
  expect(
    rebuilt.map(
      input => input.prompt ?? input.tool_response?.stdout ?? input.tool_input?.command ?? input.stop_hook_active,
    ),
  ).toEqual(['hello', 'echo é', 'é', false, true]);
});
