import { validate } from '@cfworker/json-schema';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { needsAttention } from '../../src/cli/test-report';
import { casesSchema } from '../../src/core/editing/schema/all-schemas';
import { appendCases } from '../../src/core/running/cases/case-file';
import { sessionIdOf } from '../../src/node/cases/case-places';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { FILE_CHANGES, KEEPING_HOOKS, keptIn } from '../support/file-changes.mjs';
import { LOGGED_EVENTS, LOGGED_STEPS, LOGGING_FILES, readLog } from '../support/logged-steps.mjs';

const CASES = '.claude/hookwright/cases/a.json';
const on = (event, line) => settings(event, command(line)).hooks;
const placeOf = (hooks, cases, files = {}) =>
  placeWith({
    files: { '.claude/settings.json': { hooks }, [CASES]: JSON.stringify({ version: 2, cases }, null, 2), ...files },
  });
const named = (...cases) => cases.map((one, index) => ({ name: `c${index}`, ...one }));
const outcomes = async (place, env = {}) =>
  (await hookwright(place, ['test', '--json'], { env })).json.cases.map(({ passed, message }) => passed || message);

const write = (file_path, content = 'x') => ({ tool: 'Write', input: { file_path, content } });
const bash = (line, more = {}) => ({ tool: 'Bash', input: { command: line }, ...more });
const stop = (blocked, more = {}) => ({ stop: 'Done.', expect: { blocked }, ...more });

const MARK = '"$HOME/dirty-$CLAUDE_CODE_SESSION_ID"';
const GATE = {
  ...on('PostToolUse', `if grep -q 'npm test'; then rm -f ${MARK}; else touch ${MARK}; fi`),
  ...on('Stop', `[ ! -e ${MARK} ] || { echo Run the tests >&2; exit 2; }`),
};

it('fires the events that Claude Code does', async () => {
  const place = placeOf({}, named({ files: { 'a.txt': 'a' }, steps: LOGGED_STEPS }), LOGGING_FILES);
  expect(await outcomes(place, { LOG: `${place.project}/log` })).toEqual([true]);
  expect(readLog(place.read('log'))).toEqual({ events: LOGGED_EVENTS, calls: 7, turns: 2 });
});

it("keeps each session's state, in a throw-away home", async () => {
  const steps = [{ prompt: 'Fix' }, write('a.js'), stop(false, { session: 'b' }), stop(true), bash('npm test')];
  const place = placeOf(GATE, named({ steps: [...steps, stop(false), write('b.js')] }));
  expect(await outcomes(place)).toEqual([true]);
  expect(fs.readdirSync(place.home).filter(name => name.startsWith('dirty'))).toEqual([]);
  expect(fs.existsSync(`${place.project}/a.js`)).toBe(false);
});

it('names the step that fails, at its line, in each report', async () => {
  const place = placeOf(GATE, named({ steps: [write('a.js'), stop(false)] }));
  const message = 'Step 2, stop "Done.": It is blocked, and should not be.';
  const [result] = (await hookwright(place, ['test', '--json'])).json.cases;
  expect(result).toMatchObject({ passed: false, step: 2, line: 14, message: expect.stringContaining(message) });
  expect((await hookwright(place, ['test'])).stdout).toContain(`a.json:14:1: error: c0: ${message}`);
  expect((await hookwright(place, ['test', '--format', 'junit'])).stdout).toContain('a.json:14: Step 2, stop');
  expect((await hookwright(place, ['test', '--format', 'github'])).stdout).toContain(
    `::error file=${CASES},line=14,title=c0::${message}`,
  );
});

it('prints only a count for cases that pass, unless asked', async () => {
  const place = placeOf(GATE, named({ steps: [stop(false)] }, { steps: [stop(true)], knownGap: true }));
  expect((await hookwright(place, ['test'])).stdout).toBe('2 cases, 0 failed, 1 known gap.\n');
  expect((await hookwright(place, ['test', '--verbose'])).stdout).toMatch(/^ok {2}c0\n.*known gap: c1: Step 1/);
});

it('has a schema that takes steps, and refuses a wrong one', () => {
  const schema = JSON.parse(JSON.stringify(casesSchema()));
  const isValid = one => validate({ version: 2, cases: named(one) }, schema, '7').valid;
  const cases = [{ steps: LOGGED_STEPS, git: {} }, { steps: [{ cwd: 'a' }] }, { steps: [{ stop: '', expct: {} }] }, {}];
  expect(cases.map(isValid)).toEqual([true, false, false, false]);
});

it('applies Write and Edit within the scratch folder alone, and performs no command', async () => {
  const edit = (old_string, more) => ({
    tool: 'Edit',
    input: { file_path: 'a', old_string, new_string: '$&' },
    ...more,
  });
  const place = placeOf({}, [], { 'node_modules/p/i.js': 'real' });
  const outside = `${place.project}/outside`;
  const steps = [write(outside), bash(`touch ${outside}`), write('node_modules/p/i.js'), write('a', 'one\r\ntwo\r\n')];
  const cases = named(
    {
      scratchProject: ['node_modules'],
      steps: [...steps, edit('one\ntwo', { expect: { fires: false, files: { a: '$&\n' } } })],
    },
    { files: { a: 'one' }, steps: [edit('three', { expect: { blocked: true } })] },
  );
  fs.writeFileSync(`${place.project}/${CASES}`, JSON.stringify({ version: 2, cases }));
  expect(await outcomes(place)).toEqual([true, expect.stringContaining('String to replace not found')]);
  expect([fs.existsSync(outside), place.read('node_modules/p/i.js')]).toEqual([false, 'real']);
});

it('fails a step that expects something after a hook has ended the turn, or whose hook crashes', async () => {
  const hooks = { ...on('UserPromptSubmit', 'exit 2'), ...on('PostToolUse', 'exit 1') };
  const place = placeOf(hooks, named({ steps: [{ prompt: 'a' }, stop(false)] }, { steps: [bash('ls')] }));
  expect(await outcomes(place)).toEqual([
    expect.stringMatching(/^Step 2, .* has ended the turn/),
    expect.stringMatching(/^Step 1, Bash "ls": .* failed/),
  ]);
});

it("gives a case a branch and worktrees, with its files committed and none of the person's git settings", async () => {
  const guard = 'echo "on $(git branch --show-current), $(git ls-files a), [$(git status --porcelain)]" >&2; exit 2';
  const git = { branch: 'trunk', worktrees: { 'trees/fix': 'fix' } };
  const sees = branch => ({ claudeSees: [`on ${branch}, a, []`] });
  const steps = [bash('ls', { cwd: 'trees/fix', expect: sees('fix') }), bash('ls', { expect: sees('trunk') })];
  const cases = named(
    { git, files: { a: '' }, steps },
    { git: {}, files: { a: '' }, event: 'PreToolUse', expect: sees('main') },
  );
  const place = placeOf(on('PreToolUse', guard), cases);
  fs.writeFileSync(`${place.home}/.gitconfig`, '[commit]\ngpgsign = true\n[gpg]\nprogram = false\n');
  expect(await outcomes(place)).toEqual([true, true]);
});

it('gives each case its own session id, unless it names the fixed one of earlier releases', async () => {
  const once = 'f="seen-$CLAUDE_CODE_SESSION_ID"; [ -e "$f" ] && exit 2; touch "$f"';
  const seen = id => ({
    event: 'Stop',
    scratchProject: true,
    files: { [`seen-${id}`]: '' },
    expect: { blocked: true },
  });
  const fresh = { event: 'Stop', expect: { blocked: false } };
  const cases = named(fresh, fresh, seen('<session-id>'), seen('00000000-0000-4000-8000-000000000001'));
  expect(await outcomes(placeOf(on('Stop', once), cases))).toEqual([true, true, true, true]);
});

it('expects a question for each entry of "ask"', async () => {
  const answer = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } });
  const hooks = on('PreToolUse', `if grep -q deploy; then echo '${answer}'; fi`);
  const place = placeOf(hooks, named({ event: 'PreToolUse', ask: ['deploy', 'ls'] }));
  expect(await outcomes(place)).toEqual([true, expect.stringContaining('The permission is none, not ask.')]);
});

it('measures the coverage of every step', async () => {
  const script = 'if grep -q first; then\n  echo a\nelse\n  echo b\nfi\n';
  const cases = named({ steps: [{ prompt: 'first' }, { prompt: 'second' }, { stop: 'Done.' }] });
  const place = placeOf(on('UserPromptSubmit', 'bash .claude/h.sh'), cases, { '.claude/h.sh': script });
  await hookwright(place, ['test', '--lcov', `${place.project}/lcov`]);
  expect(place.read('lcov')).toMatch(/DA:2,1\nDA:4,1\n/);
});

it.for([
  ['PreToolUse', '.tool_input.command'],
  ['PostToolUse', '.tool_input.command'],
  ['PostToolBatch', '.tool_calls[0].tool_input.command'],
])("sends a step's command to no %s hook that executes its input", async ([event, field]) => {
  const place = placeOf(on(event, `eval "$(jq -r '${field}')"`), []);
  const cases = named({ steps: [bash(`touch '${place.project}/performed'`)] });
  fs.writeFileSync(`${place.project}/${CASES}`, JSON.stringify({ version: 2, cases }));
  expect(await outcomes(place)).toEqual([expect.stringMatching(/^Step 1: Not run: .* can execute its input/)]);
  expect(place.has('performed')).toBe(false);
});

it('shows a passing case without --verbose when Claude Code did not confirm it', () => {
  const shown = [undefined, { agrees: true }, { agrees: null }, { agrees: false }].map(real =>
    needsAttention({ passed: true, real }),
  );
  expect(shown).toEqual([false, false, true, true]);
});

it('does not take a round number for the fixed session id', () => {
  const made = { event: 'PreToolUse', input: { tool_input: { command: 'head -c 100000000 a' } } };
  expect(sessionIdOf(made, 'one')).not.toBe(sessionIdOf(made, 'other'));
});

it('has check warn of steps in a file of version 1', async () => {
  const files = { [CASES]: { version: 1, cases: named({ steps: [{ stop: '' }] }) } };
  const { json } = await hookwright(placeOf({}, [], files), ['check', '--json']);
  expect(json.findings).toMatchObject([{ severity: 'warning', message: expect.stringContaining('"version": 2') }]);
});

it('has check report a wrong step', async () => {
  const wrong = [
    [{ steps: [] }, '"steps" is empty'],
    [{ steps: Array(201).fill({ stop: '' }) }, 'may have 200 steps, and this has 201'],
    [{ steps: [{ stop: '' }, { prompt: '', stop: '' }] }, 'Step 2: A step needs exactly one of'],
    [{ steps: [{ stop: '', expect: { blockd: true } }] }, 'did you mean "blocked"?'],
    [{ steps: [{ tool: 'Write', input: { file_path: 'a' } }] }, '"input.content" is missing'],
    [{ steps: [bash('ls', { result: '', fails: '' })] }, 'not both'],
    [{ steps: [{ prompt: '', input: {} }] }, '"input" does not go with "prompt"'],
    [{ steps: [{ stop: '', cwd: '../a' }] }, 'stays inside'],
    [{ steps: [{ stop: '' }], expect: {} }, '"expect" does not go with "steps"'],
    [{ steps: [{ stop: '' }], git: { branch: '-a' } }, 'cannot be the name of a branch'],
    [{ steps: [{ stop: '' }], git: { worktrees: { '../a': 'a' } } }, 'stays inside'],
    [{ event: 'UserPromptSubmit', ask: ['a'] }, 'cannot ask'],
  ];
  const { json } = await hookwright(placeOf({}, named(...wrong.map(([one]) => one))), ['check', '--json']);
  expect(json.findings.map(({ message }) => message)).toEqual(wrong.map(([, text]) => expect.stringContaining(text)));
});

it('raises a file to version 2 only for a case that needs it', () => {
  const plain = { name: 'a', event: 'Stop', expect: {} };
  const first = appendCases('a.json', appendCases('a.json', '', [plain]), [plain]);
  const second = appendCases('a.json', first, [{ ...plain, git: {} }]);
  expect([first, second, appendCases('a.json', second, [plain])].map(text => JSON.parse(text).version)).toEqual([
    1, 2, 2,
  ]);
});

it.for(FILE_CHANGES)(
  'changes a file as Claude Code does: $name',
  async ({ before, tool, input, after, originalFile }) => {
    const step = { tool, input: { file_path: 'a.txt', ...input }, expect: { files: { 'a.txt': after } } };
    const place = placeOf(KEEPING_HOOKS, named({ files: { 'a.txt': before }, steps: [step] }));
    expect(await outcomes(place, { KEPT: place.project })).toEqual([true]);
    expect(keptIn(place)).toEqual({ after, originalFile });
  },
);
