import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { converse, transcript } from '../support/claude-code.mjs';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const bash = line => ({ tool: 'Bash', input: { command: line } });
const ALLOWED = ['--permission-mode', 'default', '--allowedTools', 'Bash,EnterWorktree'];
/** A silent hook that writes down its name and the word that the call echoes. */
const witness = name => settings('PreToolUse', command(`sh {{HOME}}/${name}.sh`), 'Bash');
const SCRIPT = 'word=$(grep -o "echo [a-z]*") && echo "$(basename $0) $word" >> "$HOME/seen"; exit 0';

function repository(...committed) {
  const place = placeWith({
    files: {
      '.claude/settings.json': witness('project'),
      '.claude/settings.local.json': witness('local'),
      'packages/web/a': '',
    },
    home: {
      '.claude/settings.json': witness('user'),
      seen: '',
      'project.sh': SCRIPT,
      'local.sh': SCRIPT,
      'user.sh': SCRIPT,
    },
  });
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...args], {
      cwd: place.project,
      env: place.env,
      stdio: 'ignore',
    });
  git('init');
  git('add', 'packages', ...committed);
  git('commit', '-m', 'First');
  return { place, git, startedIn: folder => ({ ...place, project: `${place.project}/${folder}` }) };
}

/** Holds what `why` says against what the witnesses saw, and returns its answer for the project's hook. */
async function agreed(place) {
  const { calls } = (await hookwright(place, ['why', 'echo', '--json'])).json;
  const told = calls.flatMap(({ input, hooks }) =>
    hooks.filter(({ status }) => status !== 'skipped').map(({ name }) => `${name} ${input}`),
  );
  expect(told.sort()).toEqual(place.read(`${place.home}/seen`).trim().split('\n').sort());
  return (await hookwright(place, ['why', 'project.sh'])).stdout.split('\n')[0];
}

it("knows that a session in a subfolder lacks the root's hooks, until it is resumed at the root", async () => {
  const { place, startedIn } = repository();
  await converse(startedIn('packages/web'), { steps: [bash('echo a'), bash('echo b')] });
  expect(await agreed(place)).toBe(
    'project.sh on PreToolUse: Matched 0 of the last 2 calls. Skipped on 2 that it fits. The session started in ' +
      "packages/web, where Claude Code does not load this hook. Start it in the project's own folder.",
  );

  const args = [...ALLOWED, '--resume', transcript(place).find(line => line.sessionId).sessionId];
  await converse(place, {
    args,
    steps: [bash('cd packages/web'), { text: 'there' }, bash('echo c')],
    prompts: ['go', 'on'],
  });
  expect(await agreed(place)).toContain('Matched 2 of the last 4 calls. Skipped on 2 that it fits.');
});

it.each([
  [[], /Matched 0 .* the worktree .claude\/worktrees\/fix, whose own settings lack this hook. Commit the hook/],
  [['.claude/settings.json'], /Matched 1 of the last 1 call\. There is no record for the match, as when/],
])('knows what a worktree loads when git has %j', async (committed, answer) => {
  const { place } = repository(...committed);
  await converse(place, { args: [...ALLOWED, '--worktree', 'fix'], steps: [bash('echo a')] });
  expect(await agreed(place)).toMatch(answer);

  fs.rmSync(`${place.project}/.claude/worktrees/fix`, { recursive: true });
  expect((await hookwright(place, ['why', 'project.sh'])).stdout).toContain('which is gone. The hook ran only if');
});

it('knows what a worktree beside the project loads', async () => {
  const { place, git, startedIn } = repository();
  git('worktree', 'add', '../fix');
  await converse(startedIn('../fix'), { steps: [bash('echo a')] });
  expect(await agreed(place)).toContain(`the worktree ${place.root}/fix`);
});

it('knows that a session keeps its hooks when Claude enters a worktree, even after /clear', async () => {
  const { place } = repository();
  const steps = [{ tool: 'EnterWorktree', input: { name: 'fix' } }, bash('echo a'), { text: 'there' }, bash('echo b')];
  await converse(place, { args: ALLOWED, prompts: ['go', '/clear', 'on'], steps });
  expect(await agreed(place)).toContain('Matched 2 of the last 3 calls.');
});

it('says that a hook did not run, when the debug log has no run of it', async () => {
  const { place } = repository();
  const file = `${place.project}/.claude/settings.json`;
  const hooks = { ...JSON.parse(place.read(file)).hooks, UserPromptSubmit: [{ hooks: [command('true')] }] };
  fs.writeFileSync(file, JSON.stringify({ hooks }));
  await converse(place, {
    args: [...ALLOWED, '--debug=hooks', '--setting-sources', 'user,local'],
    steps: [bash('echo a'), bash('echo b')],
  });
  expect(await agreed(place)).toContain('The debug log shows that it did not run on 2.');
  expect((await hookwright(place, ['why', 'true'])).stdout).toContain('The debug log shows that it did not run on 1.');
});

it("says that a session in a subfolder lacked the root's Stop hook", async () => {
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', command('true')), 'web/a': '' } });
  await converse({ ...place, project: `${place.project}/web` });
  const { stdout } = await hookwright(place, ['why', 'true']);
  expect(stdout).toContain('true on Stop: Skipped in the latest session. The session started in web,');
});
