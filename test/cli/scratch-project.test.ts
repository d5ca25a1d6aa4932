import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { restoreScratch } from '../../src/node/scratch';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const SETTINGS = '.claude/settings.json';
const hookOf = line => settings('UserPromptSubmit', command(line));
const caseOf = fields => ({
  '.claude/hookwright/cases/a.json': { version: 1, cases: [{ name: 'a', event: 'UserPromptSubmit', ...fields }] },
});

async function expectToPass(place, args = [], env = {}) {
  const { json } = await hookwright(place, ['test', '--json', ...args], { env });
  expect(json.cases.map(({ passed, message }) => passed || message)).toEqual([true]);
}

const gitIn = (place, cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.invalid', ...args], {
    cwd,
    env: place.env,
    encoding: 'utf8',
    stdio: 'pipe',
  });

const contentsOf = folder =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter(name => fs.lstatSync(`${folder}/${name}`).isFile())
    .map(name => [name, fs.readFileSync(`${folder}/${name}`, 'base64')]);

it.each([[['node_modules']], [['node_modules/ui', 'node_modules', 'node_modules/plain/index.js']]])(
  'stubs a package of %j without touching it, or the source that it links to',
  async scratchProject => {
    const real = ['node_modules/plain/index.js', 'node_modules/plain/other.js', 'packages/ui/index.js'];
    const stubs = ['node_modules/plain/index.js', 'node_modules/ui/index.js', 'node_modules/new/index.js'];
    const place = placeWith({
      files: {
        ...Object.fromEntries(real.map(name => [name, 'real '])),
        [SETTINGS]: hookOf(`cd "$CLAUDE_PROJECT_DIR"; cat ${stubs.join(' ')} node_modules/plain/other.js > seen`),
        ...caseOf({
          scratchProject,
          cwd: 'node_modules/made/here',
          files: Object.fromEntries(stubs.map(name => [name, 'stub '])),
          expect: { files: { seen: 'stub stub stub real ' } },
        }),
      },
      links: { 'node_modules/ui': '../packages/ui' },
    });
    const before = contentsOf(place.project);
    await expectToPass(place);
    expect([contentsOf(place.project), place.has('node_modules/made')]).toEqual([before, false]);
  },
);

it('puts samples back past the links that a hook has left in their place', () => {
  const { project, home, read, has } = placeWith({ home: { 'src/a': 'real', file: 'real', hard: 'real' } });
  for (const name of ['src', 'file', 'dangling']) fs.symlinkSync(`${home}/${name}`, `${project}/${name}`);
  fs.linkSync(`${home}/hard`, `${project}/hard`);
  const names = ['src/a', 'file', 'hard'];
  restoreScratch(project, {}, Object.fromEntries([...names, 'dangling'].map(name => [name, 'sample'])));
  expect(names.map(name => [read(name), read(`${home}/${name}`)])).toEqual(names.map(() => ['sample', 'real']));
  expect(has(`${home}/dangling`)).toBe(false);
});

const COMMITS = 'git add -A && git -c user.name=T -c user.email=t@example.invalid commit -qm Hook';

function repository(line, fields) {
  const place = placeWith({ dir: 'real/my shop', files: { [SETTINGS]: hookOf(line), ...caseOf(fields) } });
  for (const args of [
    ['init', '-b', 'main'],
    ['add', '.'],
    ['commit', '-m', 'Start'],
  ])
    gitIn(place, place.project, ...args);
  return place;
}

const CHECKOUTS = {
  'a repository': ({ project }) => project,
  'a worktree': place => {
    gitIn(place, place.project, 'worktree', 'add', '../tree');
    return `${place.root}/real/tree`;
  },
  'a repository with a worktree': place => CHECKOUTS['a worktree'](place) && place.project,
  'a repository that names its files': place => {
    gitIn(place, place.project, 'config', 'core.worktree', place.project);
    return place.project;
  },
  'a submodule': place => {
    const outer = `${place.root}/real/outer`;
    gitIn(place, place.root, 'init', outer);
    gitIn(place, outer, '-c', 'protocol.file.allow=always', 'submodule', 'add', place.project, 'sub');
    return `${outer}/sub`;
  },
};

it.each(Object.keys(CHECKOUTS))('lets a hook commit in a copy of %s', async kind => {
  const line = `${COMMITS}; git worktree repair; git log --format=%s > seen; git ls-files a.js >> seen`;
  const expected = { files: { seen: 'Hook\nStart\na.js\n' } };
  const place = repository(line, { scratchProject: ['.git'], files: { 'a.js': '' }, expect: expected });
  const checkout = CHECKOUTS[kind](place);
  const before = contentsOf(`${place.root}/real`);
  await expectToPass(place, ['-C', checkout]);
  expect(contentsOf(`${place.root}/real`)).toEqual(before);
});

it.each([
  ['the variables of a git hook', git => ({ GIT_DIR: git, GIT_INDEX_FILE: `${git}/index` })],
  ['a temporary folder within it', git => ({ TMPDIR: fs.mkdtempSync(`${git}/../tmp-`) })],
])('keeps git from the real repository, given %s', async (_, envFor) => {
  const place = repository(`${COMMITS}; true`, { scratchProject: true, files: { 'a.js': '' }, expect: {} });
  const before = contentsOf(place.project);
  await expectToPass(place, [], envFor(`${place.project}/.git`));
  expect(contentsOf(place.project)).toEqual(before);
});

const USES_ROOT = 'cat "$CLAUDE_PLUGIN_ROOT/own" > seen; echo x > "$CLAUDE_PLUGIN_ROOT/own"';

it.each([
  ['', true, []],
  ['plugins/guard/', true, []],
  ['plugins/guard/', ['plugins'], []],
  ['plugins/guard/', true, ['--as-installed']],
])('runs the plugin in "%s" from a copy with no data, for %j %j', async (root, scratchProject, args) => {
  const data = '.claude/plugins/data/guard-inline/state';
  const place = placeWith({
    home: { [data]: 'real' },
    files: {
      [`${root}.claude-plugin/plugin.json`]: { name: 'guard' },
      [`${root}own`]: 'own',
      [`${root}hooks/hooks.json`]: hookOf(
        `${USES_ROOT}; ls "$CLAUDE_PLUGIN_DATA" >> seen; echo x > "$CLAUDE_PLUGIN_DATA/state"`,
      ),
      ...caseOf({ scratchProject, sources: [`${root}hooks/hooks.json`], expect: { files: { seen: 'own' } } }),
    },
  });
  await expectToPass(place, args);
  expect([place.read(`${root}own`), place.read(`${place.home}/${data}`)]).toEqual(['own', 'real']);
});

it('runs a skill from the copy of its folder', async () => {
  const skill = '.claude/skills/a/SKILL.md';
  const place = placeWith({
    files: {
      [skill]: `---\nhooks: ${JSON.stringify(hookOf(USES_ROOT).hooks)}\n---\n`,
      '.claude/skills/a/own': 'own',
      ...caseOf({ scratchProject: true, sources: [skill], expect: { files: { seen: 'own' } } }),
    },
  });
  await expectToPass(place);
  expect(place.read('.claude/skills/a/own')).toBe('own');
});
