import { describe, expect, it } from 'vitest';
import { CLAUDE_CODE_VERSION, EVENT_NAMES } from '../../src/core/spec/events';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import {
  deciding,
  elsewhere,
  hooksOn,
  runConfirm,
  saying,
  TOUCH,
  WITHOUT_STAND_IN,
  wrapped,
} from '../support/confirm.mjs';

const placeOf = (byEvent, files = {}) => placeWith({ files: { '.claude/settings.json': hooksOn(byEvent), ...files } });
const context = (hookEventName, additionalContext) =>
  saying({ hookSpecificOutput: { hookEventName, additionalContext } });
const NO = 'echo No >&2; exit 2';

async function real(event, handlers, input = {}, options = {}) {
  const { json, stderr } = await runConfirm(placeOf({ [event]: handlers }), event, input, options);
  // A session starts before it is cleared or compacted.
  expect(stderr).toMatch(event === 'SessionStart' ? /^$|may run too/ : /^$/);
  return json.real;
}

describe('PreToolUse', () => {
  it('gives the version, the verdict and the words that reached Claude', async () => {
    expect(await real('PreToolUse', [command(NO), context('PreToolUse', 'Mind')], TOUCH)).toMatchObject({
      version: CLAUDE_CODE_VERSION,
      blocked: true,
      claudeSees: [`PreToolUse:Bash hook error: [${NO}]: No`, 'PreToolUse:Bash hook additional context: Mind'],
      agrees: true,
    });
  });

  it.for([
    ['a late denial', deciding('deny', 'sleep 0.3; '), true],
    ['a denial without hookEventName', saying({ hookSpecificOutput: { permissionDecision: 'deny' } }), false],
    ['a hook that fails before it starts', command('${CLAUDE_PLUGIN_ROOT}/guard'), false],
    ['exit 1', command('exit 1'), false],
    ['a failure that blocks', command('exit 1', { onFailure: 'block' }), true],
    ['continue: false', saying({ continue: false }), false],
    ['defer', deciding('defer'), true],
    ['a bad rewrite', saying({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: {} } }), true],
  ])('agrees on %s', async ([, handler, blocked]) => {
    expect(await real('PreToolUse', handler, TOUCH)).toMatchObject({ blocked, agrees: true });
  });

  it.for([
    ['a hook that denies', command(NO), null],
    ['a silent hook', command('true'), false],
  ])('without the stand-in, and with its own denial always last, gives %s no block', async ([, handler, blocked]) => {
    const place = placeOf({ PreToolUse: handler });
    const afterHook = `n=$((n + 1)); until [ $(grep -c '"hook_response"' said) -ge $n ]; do sleep 0.02; done`;
    const slowly = `while read -r line; do case $line in *permissionDecision*) ${afterHook};; esac; printf '%s\\n' "$line"; done`;
    const claude = wrapped(place, `${WITHOUT_STAND_IN}; ${slowly} | "$CLAUDE" "$@" | tee said`);
    const { json } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
    expect(json.real).toMatchObject({ blocked, claudeSees: [], agrees: blocked === null ? null : true });
  });

  it.for([
    ['a tool that does not exist', command(NO), { tool_name: 'Nope', tool_input: {} }, 'by itself'],
    ['a prompt hook without an answer', { type: 'prompt', prompt: 'Safe?' }, TOUCH, 'supply an answer'],
  ])('cannot tell for %s', async ([, handler, input, words]) => {
    const sentence = expect.stringContaining(words);
    expect(await real('PreToolUse', handler, input)).toMatchObject({ blocked: null, agrees: null, sentence });
  });

  it.for([
    'edit-env',
    'overwrite-env',
    'read-env',
    'find-private-keys',
    'fetch-a-page',
    'start-a-subagent',
    'edit-python',
    'edit-a-notebook',
    'list-files',
  ])('gets the sample %s as far as the hooks', async sample => {
    expect(await real('PreToolUse', command(NO), {}, { args: ['--sample', sample] })).toMatchObject({
      blocked: true,
    });
  });

  it('says that an edit of text which is not in the file reaches no hook', async () => {
    const input = { tool_name: 'Edit', tool_input: { file_path: 'a', old_string: 'mine', new_string: 'yours' } };
    const { json } = await runConfirm(placeOf({ PreToolUse: command(NO) }, { a: 'other' }), 'PreToolUse', input);
    expect(json.real.sentence).toMatch(/^Cannot tell: .* before it asked any hook.*String to replace not found/);
  });

  it.for(['prompt', 'agent'])('gives a %s hook the supplied answer', async type => {
    const args = ['--answer', '{"ok":false,"reason":"Risky"}'];
    const handler = { type, prompt: 'Is $ARGUMENTS safe?', continueOnBlock: true };
    const claudeSees = [expect.stringContaining('Risky')];
    expect(await real('PreToolUse', handler, TOUCH, { args })).toMatchObject({
      blocked: true,
      claudeSees,
      agrees: true,
    });
  });

  it('fires the hooks on its way, and leaves before Stop', async () => {
    const events = ['SessionStart', 'UserPromptSubmit', 'Stop', 'StopFailure', 'Interrupt', 'SessionEnd'];
    const place = placeOf(Object.fromEntries(events.map(event => [event, command(`echo ${event} >> log`)])));
    await runConfirm(place, 'PreToolUse', TOUCH);
    expect(place.read('log')).toBe('SessionStart\nUserPromptSubmit\nSessionEnd\n');
  });
});

it('confirms a blocked prompt, and context for one that passes', async () => {
  const guard = command(`grep -q secret && exit 2; printf 'One\\n\\nTwo'`);
  expect(await real('UserPromptSubmit', guard, { prompt: 'a secret' })).toMatchObject({ blocked: true, agrees: true });
  expect(await real('UserPromptSubmit', guard, { prompt: 'hello' })).toMatchObject({
    blocked: false,
    claudeSees: ['UserPromptSubmit hook success: One\n\nTwo'],
    agrees: true,
  });
});

it.for(['startup', 'clear', 'compact'])('confirms SessionStart on %s', async source => {
  const claudeSees = [`SessionStart:${source} hook success: ${source}`];
  const handler = command(`sed 's/.*"source":"\\([a-z]*\\)".*/\\1/'`);
  expect(await real('SessionStart', handler, { source })).toMatchObject({ blocked: false, claudeSees, agrees: true });
});

it.for([
  ['SessionStart', { source: 'compact' }, 'PreCompact', command(NO)],
  [
    'UserPromptSubmit',
    {},
    'SessionStart',
    saying({ hookSpecificOutput: { hookEventName: 'SessionStart', initialUserMessage: 'Go' } }),
  ],
])('does not overrule a verdict on %s with %j for what a %s hook did', async ([event, input, other, handler]) => {
  const { json } = await runConfirm(placeOf({ [event]: command('echo Hello'), [other]: handler }), event, input);
  expect(json.real).toMatchObject({ blocked: null, agrees: null, sentence: expect.stringContaining(`${other} hook`) });
});

it.for([
  ['PreToolUse', TOUCH],
  ['PostToolUse', TOUCH],
  ['UserPromptSubmit', {}],
  ['Stop', {}],
  ['SessionStart', { source: 'startup' }],
  ['SessionStart', { source: 'clear' }],
  ['SessionStart', { source: 'compact' }],
  ['SessionStart', { source: 'clear' }, { hookEventName: 'SessionStart', initialUserMessage: 'Go' }],
])('for %s with %j, names each hook of another event that runs, and spares Stop', async ([event, input, answer]) => {
  const handlers = Object.fromEntries(EVENT_NAMES.map(name => [name, [command(`echo ${name} >> log`)]]));
  if (answer) handlers.SessionStart.push(saying({ hookSpecificOutput: answer }));
  const place = placeOf(handlers, { 'CLAUDE.md': 'Be brief.' });
  const { stderr } = await runConfirm(place, event, input);
  const others = place
    .read('log')
    .trim()
    .split('\n')
    .filter(name => name !== event);
  expect(others).toContain('SessionEnd');
  expect(others).not.toContain('Stop');
  for (const name of others) expect(stderr).toContain(`${name}: echo ${name} >> log`);
});

describe('Stop', () => {
  const ONCE = command(`grep -q '"stop_hook_active":true' || { ${NO}; }`);
  const feedback = [expect.stringMatching(/^Stop hook feedback:\n.*: No$/)];

  it.for([
    ['lets Claude stop', command('true'), {}, { blocked: false, claudeSees: [] }],
    ['blocks once', ONCE, {}, { blocked: true, claudeSees: feedback, secondPass: { blocked: false, claudeSees: [] } }],
    ['loops', command(NO), {}, { blocked: true, secondPass: { blocked: true, claudeSees: feedback } }],
    ['passes the second pass', ONCE, { stop_hook_active: true }, { blocked: false }],
    ['ends the turn', saying({ continue: false }), {}, { blocked: false, halted: true }],
  ])('confirms a hook that %s', async ([, handler, input, expected]) => {
    expect(await real('Stop', handler, input)).toMatchObject({ ...expected, agrees: true });
  });
});

describe('a hook that fails', () => {
  // The samples' ids are made of zeros.
  const IN_CLAUDE = '! grep -q 00000000-0000';
  const CRASH = `${IN_CLAUDE} || exit 0; echo 'KeyError: mode' >&2; exit 1`;

  it.for([
    ['PreToolUse', TOUCH],
    ['UserPromptSubmit', {}],
    ['SessionStart', { source: 'clear' }],
    ['Stop', {}],
  ])('only in Claude Code is a difference on %s', async ([event, input]) => {
    expect(await real(event, command(CRASH), input)).toMatchObject({
      agrees: false,
      failures: ['KeyError: mode'],
      comparison: expect.stringContaining('no hook fails'),
    });
  });

  it('only in the dry run is a difference too', async () => {
    const comparison = expect.stringContaining('a hook fails');
    expect(await real('Stop', command(IN_CLAUDE))).toMatchObject({ agrees: false, failures: [], comparison });
  });

  it('in both is no difference, and neither is an exit code that Claude Code disregards', async () => {
    const handlers = [
      command('exit 3'),
      command('sleep 5', { timeout: 0.2 }),
      command(`echo '{"systemMessage":"Hello"}'; exit 1`),
      command('ls missing || exit 2'),
    ];
    const { agrees, failures } = await real('PreToolUse', handlers, TOUCH);
    expect([agrees, failures.sort()]).toEqual([true, ['It exited 3, with no stderr output.', 'It timed out.']]);
  });

  it('over HTTP is told of by its status', async () => {
    const { url } = await elsewhere();
    const failures = [expect.stringContaining('500')];
    expect(await real('PreToolUse', { type: 'http', url }, TOUCH)).toMatchObject({ agrees: true, failures });
  });

  it('is told of with its own pass of Stop', async () => {
    expect(await real('Stop', command(`grep -q 'active":true' && exit 1; ${NO}`))).toMatchObject({
      agrees: true,
      failures: [],
      secondPass: { failures: ['It exited 1, with no stderr output.'] },
    });
  });

  it('only in Claude Code fails a case', async () => {
    const cases = [{ name: 'allows', event: 'PreToolUse', input: TOUCH, expect: { blocked: false } }];
    const place = placeOf({ PreToolUse: command(CRASH) }, { '.claude/hookwright/cases/a.json': { version: 1, cases } });
    const { code, stdout } = await hookwright(place, ['test', '--real', '--claude', process.env.CLAUDE_CODE_BIN]);
    expect([code, stdout]).toEqual([1, expect.stringContaining('A hook failed there: KeyError: mode')]);
  });
});

describe('the hook of a skill or an agent', () => {
  const frontmatter = (event, handler) =>
    `---\nname: careful\ndescription: Careful\nhooks: ${JSON.stringify(hooksOn({ [event]: handler }).hooks)}\n---\n!\`touch invoked\`\n`;
  const SKILL = '.claude/skills/careful/SKILL.md';
  const AGENT = '.claude/agents/careful.md';

  it.for([
    [SKILL, 'PreToolUse', TOUCH],
    [SKILL, 'Stop', {}],
    [AGENT, 'PreToolUse', TOUCH],
  ])('in %s is confirmed on %s as a copy, beside those of the settings', async ([file, event, input]) => {
    const place = placeOf({ [event]: command('echo ran >> own') }, { [file]: frontmatter(event, command(NO)) });
    const { json, stderr } = await runConfirm(place, event, input, { args: ['--with', file] });
    expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
    expect(json.real.caveats.join()).toContain('as a copy');
    expect(place.read('own')).toMatch(/^ran\nran\n/);
    expect(place.has('invoked')).toBe(false);
  });

  it.for([
    ['PreToolUse', command('${CLAUDE_PLUGIN_ROOT}/guard')],
    ['Stop', command(NO, { once: true })],
    ['SessionStart', command('true')],
  ])('is refused on %s where a copy would run differently', async ([event, handler]) => {
    const place = placeOf({}, { [SKILL]: frontmatter(event, handler) });
    const { code, stderr } = await runConfirm(place, event, {}, { args: ['--with', SKILL] });
    expect([code, stderr]).toEqual([2, expect.stringContaining('applies only once the skill "careful"')]);
  });
});

describe('test --real', () => {
  const blocks = { event: 'PreToolUse', input: TOUCH, expect: { blocked: true, claudeSees: ['No'] } };
  const casesIn = (...cases) => ({ '.claude/hookwright/cases/all.json': { version: 1, cases } });
  const test = (place, claude = process.env.CLAUDE_CODE_BIN, ...more) =>
    hookwright(place, ['test', '--real', '--claude', claude, ...more]);

  it('runs only the hooks that a case names, and leaves other events to the dry run', async () => {
    const place = placeOf(
      { PreToolUse: [command(NO), command('true harmless')], PreCompact: command('true') },
      {
        '.claude/settings.local.json': hooksOn({ PreToolUse: command('touch local') }),
        ...casesIn(
          { name: 'whole', ...blocks },
          { name: 'one hook', ...blocks, only: 'harmless', expect: { blocked: false } },
          { name: 'elsewhere', ...blocks, scratchProject: true },
          { name: 'after', event: 'PreCompact', expect: {} },
        ),
      },
    );
    const { code, json } = await test(place, undefined, '--json');
    expect(json.cases.map(({ passed, real }) => [passed, real?.blocked, real?.agrees])).toEqual([
      [true, true, true],
      [true, false, true],
      [true, true, true],
      [true, null, null],
    ]);
    expect([code, place.has('local'), place.has('made')]).toEqual([0, false, false]);
  });

  it('gets an Edit of a path to the hooks whatever the file holds, and shows them next to nothing of it', async () => {
    const files = { '.env': '\uFEFFKEY=SECRET\r\nK=2', empty: '', 'large.lock': 'a line\n'.repeat(800_000) };
    const block = [...Object.keys(files), 'no/such/file', '.claude/settings.json', '.claude/settings.local.json'].map(
      name => `<project>/${name}`,
    );
    const place = placeOf(
      { PreToolUse: command(`cat >> seen; ${NO}`) },
      { ...files, ...casesIn({ name: 'Edit', event: 'PreToolUse', tool: 'Edit', block }) },
    );
    const { json } = await test(place, undefined, '--json');
    const confirmed = { blocked: true, agrees: true, caveats: [expect.stringContaining('an edit that would fail')] };
    expect(json.cases.map(({ real }) => real)).toMatchObject(block.map(() => confirmed));
    expect(place.read('seen')).not.toContain('SECRET');
    expect([place.read('.env'), place.read('empty'), place.has('no')]).toEqual([files['.env'], '', false]);
  });

  it('leaves a case to the dry run where it rests on a session or a transcript', async () => {
    const readsTranscript = `grep -q discount "$(sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/')" 2>/dev/null && exit 2; true`;
    const blocked = { expect: { blocked: true } };
    const place = placeOf(
      { PreToolUse: command('grep -q frozen && exit 2; true'), Stop: command(readsTranscript) },
      casesIn(
        { name: 'session', event: 'PreToolUse', input: { ...TOUCH, session_id: 'frozen' }, ...blocked },
        { name: 'transcript', event: 'Stop', ...blocked },
      ),
    );
    const { json } = await test(place, undefined, '--json');
    expect(json.cases).toMatchObject(
      ['"session_id"', '"transcript_path"'].map(field => ({
        passed: true,
        real: { blocked: null, agrees: null, sentence: expect.stringContaining(field) },
      })),
    );
  });

  it('fails a case that only the dry run passes', async () => {
    const place = placeOf({ PreToolUse: command(NO) }, casesIn({ name: 'whole', ...blocks }));
    const claude = wrapped(place, `exec "$CLAUDE" --managed-settings '{"allowManagedHooksOnly":true}' "$@"`);
    const { code, stdout } = await test(place, claude);
    expect(code).toBe(1);
    expect(stdout).toContain('It should be blocked, and is not.');
    expect(stdout).toContain('The dry run differs: it says that it is blocked.');
  });
});
