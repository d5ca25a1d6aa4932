// Confirm follows a call through hooks, mods, permission rules and the mode, and plays the tool's result.
import { describe, expect, it } from 'vitest';
import { findClaudeCodeAt } from '../../scripts/programs.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { deciding, hooksOn, mod, runConfirm, saying, TOUCH, wrapped } from '../support/confirm.mjs';

const SETTINGS = '.claude/settings.json';
const NO = command('echo No >&2; exit 2');
const ALLOWED = { permissions: { allow: ['Bash'] } };
const WRITE = { tool_name: 'Write', tool_input: { file_path: 'made', content: '' } };
const containing = text => expect.stringContaining(text);
const output = (hookEventName, fields, before) => saying({ hookSpecificOutput: { hookEventName, ...fields } }, before);
const answering = decision => hooksOn({ PermissionRequest: output('PermissionRequest', { decision }, 'sleep 0.4; ') });

async function confirm(event, values, input = TOUCH, { body, claude } = {}) {
  const place = placeWith({ home: { [SETTINGS]: values, ...(body && mod('.claude/skills/mine', body)) } });
  const { json, stderr } = await runConfirm(place, event, input, { claude: claude?.(place) });
  expect(place.has('made')).toBe(false);
  expect(json?.real, stderr).toBeDefined();
  return { ...json.real, place };
}

describe('PreToolUse', () => {
  const refusedBy = who => ({ proceeds: 'no', refusedBy: who, toolInput: null });
  const outside = { tool_name: 'Glob', tool_input: { pattern: '*', path: '/usr' } };

  it.for([
    ['nothing', {}, { proceeds: 'asks', toolInput: TOUCH.tool_input }],
    ['an allow rule', ALLOWED, { proceeds: 'yes', toolInput: TOUCH.tool_input }],
    ['a hook that allows', hooksOn({ PreToolUse: deciding('allow') }), { proceeds: 'yes' }],
    ['a hook that asks', { ...ALLOWED, ...hooksOn({ PreToolUse: deciding('ask') }) }, { proceeds: 'asks' }],
    ['a hook that denies', hooksOn({ PreToolUse: NO }), { ...refusedBy('hook'), blocked: true }],
    [
      'a deny rule beside a hook that allows',
      { permissions: { deny: ['Bash(touch *)'] }, ...hooksOn({ PreToolUse: deciding('allow') }) },
      { ...refusedBy('rule'), blocked: false, claudeSees: [], fate: containing('"Bash(touch *)"') },
    ],
    ['a rule on the whole tool', { permissions: { deny: ['Bash'] } }, { ...refusedBy('rule'), blocked: null }],
    ['a rule on the path', { permissions: { deny: ['Edit(made)'] } }, { ...refusedBy('rule'), blocked: null }, WRITE],
    [
      'a rewrite',
      { ...ALLOWED, ...hooksOn({ PreToolUse: output('PreToolUse', { updatedInput: { command: 'touch ./made' } }) }) },
      { proceeds: 'yes', toolInput: { command: 'touch ./made' } },
    ],
    ['a PermissionRequest hook that allows', answering({ behavior: 'allow' }), { proceeds: 'yes' }],
    ['one that denies', answering({ behavior: 'deny' }), { ...refusedBy('hook'), blocked: false }],
    ['dontAsk', {}, refusedBy('mode'), { ...TOUCH, permission_mode: 'dontAsk' }],
    ['acceptEdits', {}, { proceeds: 'yes' }, { ...WRITE, permission_mode: 'acceptEdits' }],
    [
      'acceptEdits outside the project',
      {},
      { proceeds: 'asks' },
      { tool_name: 'Edit', permission_mode: 'acceptEdits' },
    ],
    ['a search outside the project', {}, { proceeds: 'asks' }, outside],
    [
      'auto mode',
      {},
      { proceeds: 'unknown', fate: containing('auto mode') },
      { tool_input: { command: 'touch made; ./made' }, permission_mode: 'auto' },
    ],
    ['disableAllHooks', { ...ALLOWED, disableAllHooks: true }, { proceeds: 'unknown', fate: containing('stand-in') }],
  ])('tells what becomes of a call with %s', async ([, values, expected, input]) => {
    const real = await confirm('PreToolUse', values, input);
    expect(real).toMatchObject(expected);
    expect(real.agrees, real.comparison).not.toBe(false);
  });

  it.for([
    ['tool.call', `{ deny: 'No' }`],
    ['tool.check', `{ decision: 'deny', reason: 'No' }`],
  ])('names a mod that refuses on %s', async ([event, answer]) => {
    const real = await confirm('PreToolUse', ALLOWED, TOUCH, {
      body: `on('${event}', { tool: 'Bash' }, () => (${answer}));`,
    });
    expect(real).toMatchObject({ ...refusedBy('mod'), blocked: true, fate: containing('"mine"') });
    expect(real.claudeSees.join()).not.toContain('stand-in');
  });

  it('does not say that an agent would run beside a deny rule on its name', async () => {
    const input = { tool_name: 'Agent', tool_input: { description: 'a', prompt: 'b', subagent_type: 'Explore' } };
    const real = await confirm('PreToolUse', { permissions: { deny: ['Agent(Explore)'] } }, input);
    expect(real).toMatchObject({ proceeds: 'unknown', agrees: true, fate: containing('deny rule on an agent') });
  });

  it('differs from a dry run whose deny rule Claude Code does not apply', async () => {
    const place = placeWith({
      files: {
        [SETTINGS]: hooksOn({ PreToolUse: deciding('allow') }),
        '.claude/settings.local.json': { permissions: { deny: ['Bash'] } },
      },
    });
    const claude = wrapped(place, 'exec "$CLAUDE" "$@" --setting-sources project');
    const { json } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
    expect(json.real).toMatchObject({ proceeds: 'yes', agrees: false, comparison: containing('would be refused') });
  });

  it('says that a mod on tool.run was not asked', async () => {
    const { caveats } = await confirm('PreToolUse', ALLOWED, TOUCH, {
      body: `on('tool.run', () => ({ deny: 'No' }));`,
    });
    expect(caveats.join()).toContain('"mine" may yet refuse');
  });
});

it.for([
  ['no answer', hooksOn({ PermissionRequest: NO }), { blocked: false, proceeds: 'asks' }],
  ['a deny', answering({ behavior: 'deny', message: 'No' }), { blocked: true, proceeds: 'no', claudeSees: ['No'] }],
  ['an interrupt', answering({ behavior: 'deny', interrupt: true }), { blocked: true, halted: true }],
  [
    'an allow',
    answering({ behavior: 'allow', updatedInput: { command: 'touch ./made' } }),
    { blocked: false, proceeds: 'yes', toolInput: { command: 'touch ./made' } },
  ],
  ['a call that needs no permission', ALLOWED, { blocked: null, agrees: null, proceeds: 'yes' }],
])('confirms PermissionRequest with %s', async ([, values, expected]) => {
  expect(await confirm('PermissionRequest', values)).toMatchObject({ agrees: true, ...expected });
});

const RULE = { type: 'addRules', rules: [{ toolName: 'Bash' }], behavior: 'allow', destination: 'localSettings' };
const GRANTING = answering({ behavior: 'allow', updatedPermissions: [RULE] });
const LOCAL = '.claude/settings.local.json';

it('saves no rule that a hook grants for a call that is never made', async () => {
  const { proceeds, place } = await confirm('PreToolUse', GRANTING);
  expect([proceeds, place.has(LOCAL)]).toEqual(['yes', false]);
});

describe('under managed settings', () => {
  const claude = place =>
    wrapped(place, `exec "$CLAUDE" --managed-settings '{"permissions":{"deny":["WebFetch"]}}' "$@"`);

  it('follows a call to its end where no hook could save a rule', async () => {
    expect(await confirm('PreToolUse', {}, TOUCH, { claude })).toMatchObject({ proceeds: 'asks' });
  });

  it('stops a call before a hook could save a rule', async () => {
    const { blocked, proceeds, place } = await confirm('PreToolUse', GRANTING, TOUCH, { claude });
    expect([blocked, proceeds, place.has(LOCAL)]).toEqual([false, 'unknown', false]);
  });

  it.for([
    ['PermissionRequest', {}],
    ['PostToolUse', {}],
    ['PreToolUse', mod('.claude/skills/mine', `on('tool.check', () => ({ decision: 'ask' }));`)],
  ])('refuses %s where the call could come to such a hook', async ([event, more]) => {
    const place = placeWith({ home: { [SETTINGS]: GRANTING, ...more } });
    const { code, stderr } = await runConfirm(place, event, TOUCH, { claude: claude(place) });
    expect([code, stderr, place.has(LOCAL)]).toEqual([2, containing('from saving permission rules'), false]);
  });
});

it('agrees with a dry run on a rule that refuses before any hook', async () => {
  const real = await confirm('PreToolUse', { permissions: { deny: ['Bash'] }, ...hooksOn({ PreToolUse: NO }) });
  expect(real).toMatchObject({ proceeds: 'no', agrees: true, sentence: 'Refused before any hook was asked.' });
});

const result = stdout => ({ stdout, stderr: '', interrupted: false });

it.for([
  ['PostToolUse', 'silence', command('true'), { claudeSees: [] }],
  ['PostToolUse', 'feedback', NO, { claudeSees: [expect.stringMatching(/^PostToolUse:Bash hook .*: No$/)] }],
  ['PostToolUse', 'feedback that differs in each run', command('echo Took $$ ms >&2; exit 2'), { failures: [] }],
  ['PostToolUse', 'a new result', output('PostToolUse', { updatedToolOutput: result('New') }), { claudeSees: ['New'] }],
  ['PostToolUse', 'a halt', saying({ continue: false }), { halted: true }],
  [
    'PostToolUseFailure',
    'context',
    output('PostToolUseFailure', { additionalContext: 'Mind' }),
    { claudeSees: [containing('Mind')] },
  ],
])('confirms %s with %s', async ([event, , handler, expected]) => {
  expect(await confirm(event, hooksOn({ [event]: handler }))).toMatchObject({ ...expected, agrees: true });
});

it.for([
  ['PreToolUse', {}],
  ['PostToolUse', { tool_response: result('Mine') }],
  ['PostToolUseFailure', { error: 'Mine' }],
])("on %s, tells only the event's own hooks what came of the call", async ([event, outcome]) => {
  const after = ['PostToolUse', 'PostToolUseFailure', 'PostToolBatch'];
  const hooks = hooksOn(Object.fromEntries(after.map(name => [name, command('cat >> heard')])));
  const { place } = await confirm(event, { ...ALLOWED, ...hooks }, { ...TOUCH, ...outcome });
  const heard = place.has('heard') ? place.read('heard').trim().split('\n') : [];
  const once = after.includes(event) ? [{ hook_event_name: event, ...TOUCH, ...outcome }] : [];
  expect(heard.map(line => JSON.parse(line))).toMatchObject([...once, ...once]);
});

it.for(['edit-python', 'write-source-code', 'read-env', 'find-source-files', 'fetch-a-page'])(
  'takes the result of the sample %s',
  async sample => {
    const place = placeWith({ files: { [SETTINGS]: hooksOn({ PostToolUse: NO }) } });
    const { json } = await runConfirm(place, 'PostToolUse', {}, { args: ['--sample', sample] });
    expect(json.real.agrees, json.real.sentence).toBe(true);
  },
);

it.for([
  ['PermissionRequest', { env: { CLAUDE_CODE_SAFE_MODE: '1' } }],
  ['PostToolUse', { claude: findClaudeCodeAt('2.1.240') }],
  ['PostToolUseFailure', { env: { CLAUDE_CODE_SAFE_MODE: '1' } }],
])('refuses %s without the stand-in', async ([event, options]) => {
  const place = placeWith({ home: { [SETTINGS]: ALLOWED } });
  const { code, stderr } = await runConfirm(place, event, TOUCH, options);
  expect([code, stderr, place.has('made')]).toEqual([2, containing("needs Hookwright's stand-in"), false]);
});

it('gives a case the fate of its call, and judges it by the hooks', async () => {
  const passes = { name: 'passes', event: 'PreToolUse', input: TOUCH, expect: { blocked: false } };
  const cases = [passes, { ...passes, name: 'on copies', scratchProject: true }];
  const values = { permissions: { deny: ['Bash(touch *)'] }, ...hooksOn({ PreToolUse: command('true') }) };
  const place = placeWith({ files: { [SETTINGS]: values, '.claude/hookwright/cases/a.json': { version: 1, cases } } });
  const { json } = await hookwright(place, ['test', '--real', '--claude', process.env.CLAUDE_CODE_BIN, '--json']);
  expect(json.cases).toMatchObject([
    { passed: true, real: { proceeds: 'no', toolInput: null } },
    { passed: true, real: { proceeds: 'unknown', agrees: true } },
  ]);
});

async function confirmCase(hooks, one) {
  const cases = [{ name: 'a', ...one }];
  const files = { [SETTINGS]: hooksOn(hooks), '.claude/hookwright/cases/a.json': { version: 2, cases } };
  const args = ['test', '--real', '--claude', process.env.CLAUDE_CODE_BIN, '--json'];
  return (await hookwright(placeWith({ files }), args)).json.cases[0];
}

const FORMATS = 'sleep 0.1; echo tidy > made; ';

it.for([
  [command(FORMATS), []],
  [output('PostToolUse', { additionalContext: 'Mind' }, FORMATS), ['PostToolUse:Write hook additional context: Mind']],
])("does not take Claude Code's note on a formatted file for a hook's words (%#)", async ([formatter, claudeSees]) => {
  const input = { tool_name: 'Write', tool_input: { file_path: '<project>/made', content: '' } };
  const one = { event: 'PostToolUse', scratchProject: true, files: { made: '' }, input, expect: { fires: true } };
  expect((await confirmCase({ PostToolUse: formatter }, one)).real).toMatchObject({ agrees: true, claudeSees });
});

it('finds <session-id> in what Claude is told', async () => {
  const hooks = { PreToolUse: command('echo "In $CLAUDE_CODE_SESSION_ID" >&2; exit 2') };
  const one = { event: 'PreToolUse', input: TOUCH, expect: { claudeSees: ['In <session-id>'] } };
  expect(await confirmCase(hooks, one)).toMatchObject({ passed: true, real: { agrees: true } });
});

it.for([true, false])('judges a step by an event that only Claude Code fires: blocked is %s', async blocked => {
  const hooks = {
    PreToolUse: command('true'),
    PermissionRequest: output('PermissionRequest', { decision: { behavior: 'deny', message: 'Not there' } }),
  };
  const input = { file_path: '<project>/.claude/notes.md', content: '' };
  const steps = [{ tool: 'Write', input, expect: { blocked, claudeSees: blocked ? ['Not there'] : undefined } }];
  expect(await confirmCase(hooks, { steps })).toMatchObject({ passed: blocked, real: { agrees: false } });
});
