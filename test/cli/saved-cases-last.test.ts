import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { gitStateOf } from '../../src/node/cases/lasting';
import { factsOfMachine } from '../../src/node/files/machine-facts';
import { factsOf, RunRefused } from '../../src/node/run/gate';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { installGate, installRecipe, shop } from '../support/recipes';

const GUARD = '[ "$(git branch --show-current)" = main ] && { echo "Not on main" >&2; exit 2; }\nexit 0\n';
const git = ({ project, env }, ...args) =>
  execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.invalid', ...args], { cwd: project, env });
const save = (place, event, name, input = {}) =>
  hookwright(place, ['run', event, '--input', '-', '--save-case', name, '--json'], { stdin: JSON.stringify(input) });
const saved = (place, event) => JSON.parse(place.read(`.claude/hookwright/cases/${event}.json`));
const failures = async place => (await hookwright(place, ['test', '--json'])).json.cases.filter(one => !one.passed);
const COMMIT = { tool_name: 'Bash', tool_input: { command: 'git commit -m a' } };
const withScript = (text, event = 'PreToolUse') =>
  placeWith({
    files: {
      'tools/hook.sh': text,
      '.claude/settings.json': settings(event, command('sh "$CLAUDE_PROJECT_DIR/tools/hook.sh"')),
    },
  });

it("records the branch and the worktree, so that a branch guard's cases pass after a checkout", async () => {
  const place = withScript(GUARD);
  git(place, 'init', '-qb', 'main');
  git(place, 'commit', '-qm', 'a', '--allow-empty');
  git(place, 'worktree', 'add', '-qb', 'fix', 'trees/fix');
  await save(place, 'PreToolUse', 'on main', COMMIT);
  await save(place, 'PreToolUse', 'in a worktree', { ...COMMIT, cwd: `${place.project}/trees/fix` });
  expect((await save(place, 'PreToolUse', 'again', COMMIT)).json.savedCase).toMatchObject({ added: false });
  git(place, 'checkout', '-qb', 'feature');
  await save(place, 'PreToolUse', 'on a branch', COMMIT);
  expect(saved(place, 'PreToolUse')).toMatchObject({
    version: 2,
    cases: [
      { git: { branch: 'main' }, scratchProject: ['tools'], expect: { blocked: true } },
      { git: { branch: 'main', worktrees: { 'trees/fix': 'fix' } }, expect: { blocked: false } },
      { git: { branch: 'feature' }, expect: { blocked: false } },
    ],
  });
  expect(await failures(place)).toEqual([]);
});

it('records a detached HEAD, of the project and of a worktree', async () => {
  const place = withScript('git symbolic-ref -q HEAD > /dev/null || { echo "No branch" >&2; exit 2; }\n');
  git(place, 'init', '-qb', 'main');
  git(place, 'commit', '-qm', 'a', '--allow-empty');
  git(place, 'worktree', 'add', '-q', '--detach', 'trees/old');
  git(place, 'checkout', '-q', '--detach');
  await save(place, 'PreToolUse', 'here', COMMIT);
  await save(place, 'PreToolUse', 'there', { ...COMMIT, cwd: `${place.project}/trees/old` });
  git(place, 'checkout', '-q', 'main');
  expect(saved(place, 'PreToolUse').cases).toMatchObject([
    { git: { branch: 'HEAD' }, expect: { blocked: true } },
    { git: { branch: 'HEAD', worktrees: { 'trees/old': 'HEAD' } }, expect: { blocked: true } },
  ]);
  expect(await failures(place)).toEqual([]);
});

// Git makes a reftable only from 2.45 on, so its answers are given here.
const REFTABLE = { files: { '.git/HEAD': 'ref: refs/heads/.invalid\n' } };

it.for([
  [0, 'refs/heads/fix/a\n', { branch: 'fix/a' }],
  [1, '', { branch: 'HEAD' }],
  [128, '', undefined],
  [null, null, undefined],
])('asks git for the branch of a reftable: %s', ([status, stdout, state]) => {
  const { project, home } = placeWith(REFTABLE);
  const facts = factsOfMachine(project, home, () => ({ status, stdout }));
  expect(gitStateOf(facts, [{ cwd: project, branch: '.invalid' }])).toEqual(state);
});

it('starts no git for a case in a folder that is not trusted', () => {
  const { project, home, env } = placeWith(REFTABLE);
  const facts = factsOf(project, { machine: { home, env }, trusted: false });
  expect(gitStateOf(facts, [{ cwd: project, branch: 'main' }])).toEqual({ branch: 'main' });
  expect(() => gitStateOf(facts)).toThrow(RunRefused);
});

it('keeps the state that a saved case writes out of the project', async () => {
  const place = withScript('[ -e "$CLAUDE_PROJECT_DIR/seen" ] && exit 0\ntouch "$CLAUDE_PROJECT_DIR/seen"\nexit 2\n');
  await save(place, 'PreToolUse', 'the first call', COMMIT);
  expect(await failures(place)).toEqual([]);
  fs.rmSync(`${place.project}/seen`);
  expect([await failures(place), place.has('seen')]).toEqual([[], false]);
  expect(saved(place, 'PreToolUse').version).toBe(1);
});

const STATE = '"$CLAUDE_PROJECT_DIR"/.claude';

it.for([
  ['a mark', `F=${STATE}/seen; [ -e "$F" ] && exit 0; touch "$F"; exit 2`, { '.claude/seen': '' }],
  ...['été', 'seen today.txt'].map(name => [
    `a mark named ${name}`,
    `F="$CLAUDE_PROJECT_DIR/.claude/${name}"; [ -e "$F" ] && exit 0; touch "$F"; exit 2`,
    { [`.claude/${name}`]: '' },
  ]),
  ['a count', `F=${STATE}/count; echo a >> "$F"; [ "$(wc -l < "$F")" = 2 ] || exit 2`, { '.claude/count': 'a\n' }],
  [
    'a mark for each session',
    `ID=$(grep -o '"session_id":"[^"]*' | cut -c15-); [ -e ${STATE}/$ID ] && exit 0; touch ${STATE}/$ID; exit 2`,
    { '.claude/<session-id>': '' },
  ],
])('saves the first and the second run of a hook that keeps %s, and both last', async ([, script, files]) => {
  const place = withScript(script);
  await save(place, 'PreToolUse', 'first', COMMIT);
  const { json } = await save(place, 'PreToolUse', 'second', COMMIT);
  expect(json.savedCase.notes).toContain(`It starts from what the hooks had left in ${Object.keys(files)[0]}.`);
  expect(saved(place, 'PreToolUse').cases.map(one => [one.expect.blocked, one.files])).toEqual([
    [true, undefined],
    [false, files],
  ]);
  expect(await failures(place)).toEqual([]);
});

it('saves a hook that only reads what another has written', async () => {
  const { hooks: gate } = settings('Stop', command(`[ ! -e ${STATE}/edited ] || { echo Test >&2; exit 2; }`));
  const { hooks: note } = settings('PostToolUse', command(`touch ${STATE}/edited`));
  const place = placeWith({ files: { '.claude/settings.json': { hooks: { ...gate, ...note } } } });
  await save(place, 'Stop', 'no edit');
  await hookwright(place, ['run', 'PostToolUse']);
  await save(place, 'Stop', 'after an edit');
  expect(saved(place, 'Stop').cases.map(one => one.expect.blocked)).toEqual([false, true]);
  expect(await failures(place)).toEqual([]);
  fs.rmSync(`${place.project}/.claude/edited`);
  expect(await failures(place)).toEqual([]);
});

it('says that a block which rests on state elsewhere needs steps', async () => {
  const place = shop();
  installRecipe(place, 'tests-since-edit');
  const env = { TMPDIR: place.root };
  const stdin = JSON.stringify({ tool_name: 'Write', tool_input: { file_path: `${place.project}/a.js`, content: '' } });
  await hookwright(place, ['run', 'PostToolUse', '--input', '-'], { stdin, env });
  const { json } = await hookwright(place, ['run', 'Stop', '--save-case', 'a', '--json'], { env });
  expect([json.blocked, json.savedCase.notes.at(-1)]).toEqual([true, expect.stringContaining('needs "steps"')]);
});

it('copies all of .claude but the state that is neither tracked nor asked for', async () => {
  const script = `cd ${STATE}; mkdir -p data; cat data/list.txt; touch data/seen tracked asked`;
  const kept = ['data/list.txt', 'tracked', 'notes.txt'];
  const state = ['data/seen', 'data/other-session', 'asked'];
  const textsOf = (names, text) => Object.fromEntries(names.map(name => [`.claude/${name}`, text]));
  const caseWith = (scratchProject, files) => ({
    name: `${scratchProject}`,
    event: 'Stop',
    scratchProject,
    expect: { files },
  });
  const cases = [
    caseWith(true, {
      ...textsOf(kept, 'old'),
      ...textsOf(['data/seen', 'asked'], ''),
      '.claude/data/other-session': null,
    }),
    caseWith(['.'], textsOf(['asked'], '')),
    caseWith(['.claude/asked', '.claude/data'], textsOf(state, 'old')),
  ];
  const place = placeWith({
    files: {
      ...textsOf([...kept, ...state], 'old'),
      '.claude/settings.json': settings('Stop', command(script)),
      '.claude/hookwright/cases/a.json': { version: 1, cases },
    },
  });
  git(place, 'init', '-q');
  git(place, 'add', '.claude/tracked');
  expect((await hookwright(place, ['test', '--json'])).json.cases).toMatchObject(Array(3).fill({ passed: true }));
});

it('does not list state outside .claude among the files that a case needs', async () => {
  const place = withScript('[ -e seen.txt ] && exit 0; touch seen.txt; exit 2');
  await save(place, 'PreToolUse', 'first', COMMIT);
  expect([saved(place, 'PreToolUse').cases[0].scratchProject, await failures(place)]).toEqual([['tools'], []]);
});

it.for([
  ['reads its rules', 'echo a >> calls.log; grep -q -f rules.txt && exit 2; exit 0', ['rules.txt']],
  ['runs the tests', 'npm test >> calls.log && exit 2', ['.']],
])('gives a hook that %s and writes a log what it needs', async ([, line, scratchProject]) => {
  const place = shop({ 'rules.txt': 'commit\n', '.claude/settings.json': settings('PreToolUse', command(line)) });
  await save(place, 'PreToolUse', 'logged', COMMIT);
  const logged = place.read('calls.log');
  expect(saved(place, 'PreToolUse').cases).toMatchObject([{ scratchProject, expect: { blocked: true } }]);
  expect([await failures(place), place.read('calls.log')]).toEqual([[], logged]);
});

it('saves no scratch project for a hook that only looks at its input', async () => {
  const place = withScript('grep -q commit && exit 2\nexit 0\n');
  await save(place, 'PreToolUse', 'plain', COMMIT);
  expect(Object.keys(saved(place, 'PreToolUse').cases[0])).toEqual(['name', 'event', 'input', 'expect']);
});

it("pretends a gate's proofs, whatever becomes of them", async () => {
  const place = shop();
  const proofs = [
    { file: 'package.json', reason: 'Keep it.' },
    { file: 'built', reason: 'Build it.' },
  ];
  installGate(place, proofs);
  await save(place, 'Stop', 'not built');
  fs.writeFileSync(`${place.project}/built`, 'a');
  await save(place, 'Stop', 'built');
  expect(saved(place, 'Stop').cases.map(one => one.expect.blocked)).toEqual([true, false]);
  expect(await failures(place)).toEqual([]);
  fs.rmSync(`${place.project}/built`);
  expect(await failures(place)).toEqual([]);
});
