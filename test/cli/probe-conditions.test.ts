import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { faultIn } from '../../src/core/running/probe/situations';
import { readConfiguration } from '../../src/node/files/project-reader';
import { placesOn, thisMachine } from '../../src/node/machine';
import { runInSituation } from '../../src/node/run/gate';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const SLOW = 120_000;
const CASES = '.claude/hookwright/cases/probe.json';
const RUN = 'sh "$CLAUDE_PROJECT_DIR/scripts/hook.sh"';

const withHook = (script, handler = command(RUN), files = {}) =>
  placeWith({ files: { '.claude/settings.json': settings('Stop', handler), 'scripts/hook.sh': script, ...files } });
const probe = async (place, ...more) => (await hookwright(place, ['probe', '--event', 'Stop', '--json', ...more])).json;
const problems = ({ rows }) =>
  Object.fromEntries(rows.filter(row => row.problem).map(row => [row.condition.situation, row.problem]));

it(
  'finds nothing in a sound hook, writes nothing in the project, and keeps cases that pass',
  async () => {
    const place = withHook('echo ran >> "$CLAUDE_PROJECT_DIR/log"; echo "Run the tests." >&2; exit 2');
    const found = await probe(place, '--save');
    expect([problems(found), found.rows.length]).toEqual([{}, 13]);
    expect((await hookwright(place, ['test'])).code).toBe(0);
    expect(place.has('log')).toBe(false);
    expect((await probe(place, '--save')).saved).toBeNull();
  },
  SLOW,
);

it(
  'names each condition that breaks a hook',
  async () => {
    const script = `set -e
    path=$(jq -r .transcript_path)
    test -d $CLAUDE_PROJECT_DIR/scripts
    test -f scripts/hook.sh
    git rev-parse HEAD >/dev/null
    test ! -f .git
    test -s "$path"
    mkdir "$TMPDIR/lock"`;
    const broken = [
      'subfolder',
      'worktree',
      'no-git',
      'space',
      'empty-transcript',
      'missing-transcript',
      'no-jq',
      'twice',
      'second-session',
    ];
    expect(problems(await probe(withHook(script)))).toEqual(Object.fromEntries(broken.map(name => [name, 'crash'])));
  },
  SLOW,
);

it.each([
  ['echo "$CLAUDE_PROJECT_DIR is wrong" >&2; exit 1', {}, 'crash'],
  [`echo '{"decision":"deny"}'`, {}, 'void'],
  ['sleep 5', { timeout: 1 }, 'timeout'],
])(
  'says once what the plain sample has too: %s',
  async (script, more, problem) => {
    const place = withHook(script, command(RUN, more));
    expect(problems(await probe(place))).toEqual({ plain: problem });
  },
  SLOW,
);

it(
  'does not blame a hook for what only the scratch project lacks',
  async () => {
    const found = await probe(
      withHook('cd "$CLAUDE_PROJECT_DIR"; ls docs/notes', command(RUN), { 'docs/notes/a': '' }),
    );
    expect(problems(found)).toEqual({});
    expect(found.notes.join()).toContain('needs docs/notes');
  },
  SLOW,
);

it(
  'gives a hook the files that it names with accents and spaces, and names those that it lacks',
  async () => {
    const script =
      'cd "$CLAUDE_PROJECT_DIR"; cat "règles/à lire.md" || exit 1; cat "$PWD/règles/$(echo autre) note.md"';
    const files = { 'règles/à lire.md': '', 'règles/autre note.md': '' };
    const found = (
      await hookwright(withHook(script, command(RUN), files), ['probe', '--event', 'Stop', '--json'], {
        env: { LC_ALL: 'C.UTF-8' },
      })
    ).json;
    expect(problems(found)).toEqual({});
    expect(found.notes.join()).toContain('needs règles/autre note.md,');
  },
  SLOW,
);

it(
  'reports a hook that needs a .git folder, also where the project has one',
  async () => {
    const place = withHook('cat "$CLAUDE_PROJECT_DIR/.git/HEAD" >/dev/null');
    execFileSync('git', ['init', '-q'], { cwd: place.project, env: place.env });
    expect(problems(await probe(place))).toEqual({ worktree: 'crash', 'no-git': 'crash' });
  },
  SLOW,
);

it('reports a run that uses most of its timeout, unless the hook runs in the background', () => {
  const took = (durationMs, handler) =>
    faultIn({ name: 'a', result: 'ok', stdout: '', stderr: '', notes: [], durationMs }, 10, handler);
  expect(took(6100)).toEqual({ problem: 'slow', cause: 'a took 6.1 s of the 10 s that it may take.' });
  expect([took(6000), took(9000, command('a', { async: true }))]).toEqual([undefined, undefined]);
});

it(
  'keeps the state of a hook out of the real home, and does not blame it for what the other home lacks',
  async () => {
    const script = 'echo ran >> "$HOME/.claude/stops.log"; cat "$HOME/token"';
    const home = { '.claude/settings.json': settings('Stop', command('sh ~/.claude/hooks/a.sh')), token: '' };
    const place = placeWith({ home: { ...home, '.claude/hooks/a.sh': script } });
    const found = await probe(place);
    expect([problems(found), fs.existsSync(`${place.home}/.claude/stops.log`)]).toEqual([{}, false]);
    expect(found.notes.join()).toContain('needs ~/token,');
  },
  SLOW,
);

it(
  'saves the calls that a guard asks about as an "ask" list',
  async () => {
    const answer = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } });
    const guard = command(`if grep -q 'terraform apply'; then echo '${answer}'; fi`);
    const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', guard, 'Bash') } });
    const stdin = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'terraform apply' } });
    await hookwright(place, ['probe', '--input', '-', '--save'], { stdin });
    expect(JSON.parse(place.read(CASES)).cases[0].ask).toContain('terraform apply');
    expect((await hookwright(place, ['test'])).code).toBe(0);
  },
  SLOW,
);

it(
  'gives the conditions to a PreToolUse hook that only logs',
  async () => {
    const logger = command('tee -a .claude/calls.log >/dev/null');
    const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', logger, 'Bash') } });
    expect(problems((await hookwright(place, ['probe', '--json'])).json)).toEqual({ subfolder: 'crash' });
  },
  SLOW,
);

it("runs a guard's row again in a scratch project, with the row's folder and branch", async () => {
  const guard = command('echo a >> ../log; [ "${PWD##*/} $(git branch --show-current)" != "docs fix" ] || exit 2');
  const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', guard), 'docs/a': '' } });
  const machine = thisMachine(place.env);
  const payload = { tool_name: 'Bash', tool_input: { command: 'ls' }, cwd: `${place.project}/docs` };
  const asked = {
    situation: 'plain',
    contents: { more: [], git: { branch: 'fix' } },
    configuration: readConfiguration(place.project, machine),
    request: { event: 'PreToolUse', payload: { ...payload, hook_event_name: 'PreToolUse' } },
    places: placesOn(machine, place.project, ''),
  };
  const { report } = await runInSituation(asked, { machine, trusted: true, consent: async () => true });
  expect([report.blocked, place.has('log')]).toEqual([true, false]);
});

it('starts no such hook unless its event is named', async () => {
  const place = withHook('touch "$HOME/notified"');
  const { code, stderr } = await hookwright(place, ['probe']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('The hooks on Stop are not run.')]);
});

it(
  "keeps a branch guard's rows as lists that pass on another branch",
  async () => {
    const guard = command(`[ "$(git branch --show-current)" = main ] && grep -q '"git commit' && exit 2; exit 0`);
    const place = placeWith({ files: { '.claude/settings.json': settings('PreToolUse', guard, 'Bash') } });
    const git = (...args) => execFileSync('git', args, { cwd: place.project, env: place.env });
    git('init', '-q', '-b', 'main');
    const stdin = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'git commit --dry-run' } });
    await hookwright(place, ['probe', '--input', '-', '--save'], { stdin });
    const { version, cases } = JSON.parse(place.read(CASES));
    expect([version, cases[0].git, cases[0].block[0]]).toEqual([2, { branch: 'main' }, 'git commit --dry-run']);
    git('checkout', '-q', '-b', 'feature');
    expect((await hookwright(place, ['test'])).code).toBe(0);
  },
  SLOW,
);

it('gives run a sample that fits the hook', async () => {
  const place = placeWith({
    files: { '.claude/settings.json': settings('PostToolUse', command('true'), 'Write|Edit') },
  });
  const { json } = await hookwright(place, ['run', 'PostToolUse', '--json']);
  expect([json.payload.tool_name, json.handlers[0].ran]).toEqual(['Edit', true]);
});

it('says when a problem is not among the cases that it keeps', async () => {
  const files = {
    'a.sh': 'exit 0',
    '.claude/settings.json': settings('Stop', command('bash $CLAUDE_PROJECT_DIR/a.sh')),
  };
  const { stdout } = await hookwright(placeWith({ files }), ['probe', '--event', 'Stop', '--save']);
  expect(stdout).toContain('in a folder with a space');
  expect(stdout).toContain('No case can show 1 problem that the probe found.');
});
