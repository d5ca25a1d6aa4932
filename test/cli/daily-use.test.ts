import fs from 'node:fs';
import { expect, it } from 'vitest';
import { projectAround } from '../../src/node/files/find-project';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const [SETTINGS, CASES] = ['.claude/settings.json', '.claude/hookwright/cases/PreToolUse.json'];
const guard = text => settings('PreToolUse', command(text), 'Bash');
const NO_FORCE = guard('if grep -q -e --force; then echo No force >&2; exit 2; fi');
const caseFile = (...cases) => ({ version: 1, cases: cases.map(one => ({ name: 'a', event: 'PreToolUse', ...one })) });
const from = (place, folder) => ({ ...place, project: `${place.project}/${folder}` });

it('uses the project that holds .claude, and names one that is above', async () => {
  const own = ['.claude/worktrees/a', '.claude/skills/plugin'];
  const files = { [SETTINGS]: NO_FORCE, '.claude/hooks/a.sh': '', 'src/a': '', [`${own[0]}/a`]: '' };
  const place = placeWith({ files: { ...files, [`${own[1]}/.claude-plugin/plugin.json`]: { name: 'plugin' } } });
  const [inside, below] = await Promise.all(
    ['.claude/hooks', 'src'].map(folder => hookwright(from(place, folder), ['list', '--json'])),
  );
  expect(inside).toMatchObject({ stderr: '', json: { hooks: [{ scope: 'project' }] } });
  expect(below).toMatchObject({
    stderr: expect.stringContaining(`${place.project}: add -C ..\n`),
    json: { hooks: [] },
  });
  for (const folder of own) expect(projectAround(`${place.project}/${folder}`)).toBe(`${place.project}/${folder}`);
});

it('fails with --strict when there is no case', async () => {
  const place = placeWith({
    files: { [SETTINGS]: NO_FORCE, '.claude/hookwright/case/a.json': caseFile({ expect: {} }) },
  });
  const runs = await Promise.all([['test'], ['test', '--strict']].map(args => hookwright(place, args)));
  expect(runs.map(({ code }) => code)).toEqual([0, 1]);
});

it("names the --with and the sources that would add a plugin's hook", async () => {
  const place = placeWith({
    files: { 'hooks/hooks.json': NO_FORCE, [CASES]: caseFile({ block: ['git push --force'] }) },
  });
  const [ran, tested, installed, probed] = await Promise.all(
    [['run', 'PreToolUse'], ['test'], ['test', '--as-installed'], ['probe']].map(args => hookwright(place, args)),
  );
  expect(ran.stdout).toContain('add --with hooks/hooks.json');
  expect(probed.stderr).toContain('add --with hooks/hooks.json');
  expect(tested.stdout).toContain('"sources": ["hooks/hooks.json"]');
  expect(installed).toMatchObject({ code: 2, stderr: expect.stringContaining('No case runs a plugin') });
});

it('fails a plugin that works only in its checkout', async () => {
  const root = '$CLAUDE_PLUGIN_ROOT';
  const scripts = {
    own: `${root}/guard.sh`,
    linked: `${root}/linked.sh`,
    looped: `${root}/loop/guard.sh`,
    sibling: `${root}/../lib/guard.sh`,
    named: `${root}/../named/guard.sh`,
    checkout: '$CLAUDE_PROJECT_DIR/plugins/lib/guard.sh',
    outside: `${root}/outside.sh`,
  };
  const names = Object.keys(scripts);
  const plugins = names.flatMap(name => [
    [`plugins/${name}/hooks/hooks.json`, guard(`cat "${scripts[name]}" && exit 2`)],
    [`plugins/${name}/guard.sh`, ''],
  ]);
  const cases = names.map(name => ({ name, sources: [`plugins/${name}/hooks/hooks.json`], expect: { blocked: true } }));
  const place = placeWith({
    dir: 'my shop',
    home: { 'guard.sh': '' },
    files: {
      ...Object.fromEntries(plugins),
      '.claude-plugin/marketplace.json': {},
      'plugins/lib/guard.sh': '',
      [CASES]: caseFile(...cases),
    },
  });
  fs.symlinkSync('../lib/guard.sh', `${place.project}/plugins/linked/linked.sh`);
  fs.symlinkSync('.', `${place.project}/plugins/looped/loop`);
  fs.symlinkSync(`${place.home}/guard.sh`, `${place.project}/plugins/outside/outside.sh`);
  const passing = async (...args) =>
    (await hookwright(place, ['test', '--json', ...args])).json.cases.filter(one => one.passed).map(one => one.name);
  expect(await passing()).toEqual(names);
  expect(await passing('--as-installed')).toEqual(['own', 'linked', 'looped']);
});

it('prints the sample that it sends, and takes another by name', async () => {
  const place = placeWith({ files: { [SETTINGS]: NO_FORCE } });
  const [plain, forced, twice] = await Promise.all(
    [[], ['--sample', 'force-push'], ['--sample', 'Delete a folder']].map(more =>
      hookwright(place, ['run', 'PreToolUse', ...more]),
    ),
  );
  expect(plain.stdout).toMatch(/Input +Bash: npm test\n +This is the default sample/);
  expect(forced.stdout).toMatch(/^Blocked[^]*Input +Bash: git push --force/);
  expect(twice).toMatchObject({ code: 2, stderr: expect.stringContaining('powershell-delete-a-folder') });
});

it('saves runs as cases, once each, and never a doubtful one unasked', async () => {
  const place = placeWith({ files: { 'hooks/hooks.json': NO_FORCE } });
  const save = (sample, ...more) =>
    hookwright(place, [
      'run',
      'PreToolUse',
      '--with',
      'hooks/hooks.json',
      '--sample',
      sample,
      '--save-case',
      sample,
      ...more,
    ]);
  expect((await save('force-push', '--json')).json.savedCase).toMatchObject({ added: true });
  expect((await save('force-push')).stdout).toContain('already');
  expect(await save('read-env')).toMatchObject({ code: 2, stderr: expect.stringContaining('--expect') });
  await save('read-env', '--expect', 'block');
  expect(place.read(CASES)).toContain('<scratch>/.env');
  expect((await hookwright(place, ['test', '--json'])).json.cases).toMatchObject([
    { name: 'force-push', passed: true },
    { name: 'read-env', passed: false },
  ]);
});

it('says so when a slip in the input has the sample tested, or an argument is of the wrong kind', async () => {
  const place = placeWith({ files: { [SETTINGS]: NO_FORCE, 'src/a': '' } });
  const stdin = '{"toolInput":{"command":"git push --force"}}';
  const [slipped, inline, folder, below, unmatched] = await Promise.all([
    hookwright(place, ['run', 'PreToolUse', '--input', '-'], { stdin }),
    hookwright(place, ['run', 'PreToolUse', '--input', stdin]),
    hookwright(place, ['check', '.claude']),
    hookwright(from(place, 'src'), ['probe']),
    hookwright(place, ['probe', '--input', '-'], { stdin: '{"tool_name":"bash","tool_input":{"command":"ls"}}' }),
  ]);
  expect(slipped.stderr).toContain('did you mean "tool_input"?');
  expect(slipped.stdout).toMatch(/Input +Bash: npm test/);
  expect(inline.stderr).toContain('pipe it to --input -');
  expect(folder.stderr).toContain('.claude is a folder');
  expect(below.stderr).toContain('add -C ..');
  expect(unmatched.stdout).toContain('write "Bash" in the input');
});

it('says when "only" picks no hook, and says once that there is none', async () => {
  const cases = caseFile({ only: 'gone.sh', allow: ['ls'] }, { event: 'PermissionRequest', allow: ['ls'] });
  const { json } = await hookwright(placeWith({ files: { [SETTINGS]: NO_FORCE, [CASES]: cases } }), ['test', '--json']);
  expect(json.cases.map(({ message }) => message)).toEqual([
    '"only" is "gone.sh", and no PreToolUse hook holds that text.',
    'No hook is set up for PermissionRequest.',
  ]);
});
