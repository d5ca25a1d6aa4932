import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { version } from '../../package.json';
import { EVENT_NAMES } from '../../src/core/spec/events';
import { planRemoval, planSetUp, tidyAfterRemoval, whyPluginIsIdle } from '../../src/node/claude-plugin/install';
import { commit } from '../../src/node/files/writer';
import { thisMachine } from '../../src/node/machine';
import { hookwright, placeWith } from '../support/cli.mjs';

const PLUGIN = '.claude/skills/hookwright';

function user(layout = {}) {
  const place = placeWith(layout);
  const machine = thisMachine(place.env);
  const apply = ({ writes, bounds }) => (commit(writes, bounds), writes.map(({ path }) => path));
  return {
    place,
    machine,
    folder: `${place.home}/${PLUGIN}`,
    setUp: (from = process.cwd()) => apply(planSetUp(machine, from)),
    remove: () => (apply(planRemoval(machine, process.cwd())), tidyAfterRemoval(machine)),
  };
}

function otherVersion(place, label) {
  const root = `${place.root}/${label}`;
  for (const name of ['bin', 'recipes', 'dist'])
    fs.cpSync(name, `${root}/${name}`, { recursive: true, filter: file => !/\.map$|ext-\w+\.js$|webview$/.test(file) });
  for (const name of ['dist/cli.js', 'recipes/retired.mjs']) fs.writeFileSync(`${root}/${name}`, `// ${label}`);
  return root;
}

it('writes a plugin that passes check and carries a working command line, and removes it without trace', async () => {
  const place = placeWith({ env: { CLAUDE_CONFIG_DIR: '{{HOME}}/my clåude' } });
  const folder = `${place.home}/my clåude/skills/hookwright`;
  expect((await hookwright(place, ['setup-claude', '--json'])).json).toMatchObject({ folder, action: 'written' });
  const own = (...args) =>
    execFileSync(`${folder}/bin/hookwright`, args, { cwd: place.project, env: place.env, encoding: 'utf8' });

  expect(own('check')).toBe('No findings.\n');
  const named = ['hooks/hooks.json', '.claude-plugin/plugin.json', 'SKILL.md'].map(name => `${folder}/${name}`);
  expect(JSON.parse(own('check', '--json', ...named)).findings).toEqual([]);
  for (const event of EVENT_NAMES) expect(place.read(`${folder}/SKILL.md`)).toContain(`| ${event} |`);
  expect(JSON.parse(place.read(named[1])).version).toBe(version);

  expect(own('setup-claude')).toContain('is up to date');
  expect(own('setup-claude', '--remove')).toContain(`Removed the Hookwright plugin from ${folder}`);
  expect(fs.readdirSync(`${place.home}/my clåude`)).toEqual([]);
  expect((await hookwright(place, ['setup-claude', '--remove'])).stdout).toContain('nothing was removed');
});

it('writes each chunk that the command line can load, before its entry, and none of the editor', () => {
  const { place, folder, setUp } = user();
  const written = setUp();
  const entry = `${folder}/dist/cli-main.js`;
  const needed = new Set([entry]);
  for (const file of needed)
    for (const [, name] of place.read(file).matchAll(/require\("\.\/((?:lib|ext)-\w+\.js)"\)/g))
      needed.add(`${folder}/dist/${name}`);
  expect(written.slice(0, written.indexOf(entry))).toEqual(expect.arrayContaining([...needed].slice(1)));
  expect(written.filter(file => /(lib|ext)-\w+\.js$/.test(file))).toHaveLength(needed.size - 1);
});

it('says that node is missing, and writes nothing', async () => {
  const place = placeWith({ env: { PATH: '{{HOME}}' } });
  const { code, stderr } = await hookwright(place, ['setup-claude']);
  expect([code, place.has(`${place.home}/.claude`)]).toEqual([2, false]);
  expect(stderr).toContain('"node" is not on PATH');
});

it('updates what an older version wrote, drops what that no longer needs, and keeps what was added', () => {
  const { place, folder, setUp } = user();
  setUp(otherVersion(place, 'old'));
  fs.writeFileSync(`${folder}/notes.md`, 'mine');

  expect(setUp()).toEqual(['.hookwright.json', 'dist/cli.js', 'recipes/retired.mjs'].map(name => `${folder}/${name}`));
  expect([place.has(`${folder}/recipes/retired.mjs`), place.read(`${folder}/notes.md`)]).toEqual([false, 'mine']);
  expect(setUp()).toEqual([]);
});

it.each(['SKILL.md', 'notes.md'])('leaves alone a folder in which somebody else keeps %s', name => {
  const { folder, setUp, remove } = user({ home: { [`${PLUGIN}/${name}`]: 'mine' } });
  expect(setUp).toThrow(`${folder}/${name} was not written by Hookwright`);
  expect(remove()).toEqual([`${folder}/${name}`]);
});

it('neither overwrites nor removes a file that was edited, but new line endings are no edit', () => {
  const { place, folder, setUp, remove } = user();
  setUp();
  const skill = `${folder}/SKILL.md`;
  fs.writeFileSync(skill, place.read(skill).replaceAll('\n', '\r\n'));
  expect(setUp()).toEqual([skill]);

  fs.appendFileSync(skill, 'Use Python.\n');
  expect(setUp).toThrow('SKILL.md has been edited');
  expect(remove()).toEqual([skill]);
  expect(place.read(skill)).toContain('Use Python.');
});

const KILLS = ['a first set-up', 'an update'].flatMap(kind => [0, 1, 2, -1].map(step => [step, kind]));

it.each(KILLS)('removes, and sets up a newer version, after a kill at write %i of %s', (step, kind) => {
  const { place, machine, folder, setUp, remove } = user();
  const [older, killed, newer] = ['old', 'killed', 'new'].map(label => otherVersion(place, label));
  const kill = () => {
    if (kind === 'an update') setUp(older);
    const { writes, bounds } = planSetUp(machine, killed);
    commit(writes.slice(0, step), bounds);
    const { path, after } = writes.at(step);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(`${path}.2864434397`, step % 2 ? after.bytes : '');
  };
  kill();
  expect([remove(), place.has(folder)]).toEqual([[], false]);
  kill();
  setUp(newer);
  expect(fs.readdirSync(folder, { recursive: true }).filter(name => /\.\d+$/.test(name))).toEqual([]);
  expect([setUp(newer), remove()]).toEqual([[], []]);
});

it("keeps edited and added files when the plugin's own command line sets up or removes", () => {
  const { place, machine, folder, setUp } = user();
  setUp();
  const mine = ['bin/hookwright', 'recipes/mine.mjs'].map(name => `${folder}/${name}`);
  for (const path of mine) fs.appendFileSync(path, '# mine');
  expect(() => setUp(folder)).toThrow('nothing was written');
  const { writes, bounds } = planRemoval(machine, folder);
  commit(writes, bounds);
  expect([tidyAfterRemoval(machine), place.has(`${folder}/SKILL.md`)]).toEqual([mine, false]);
});

it('keeps a backup that is named like a temporary file', () => {
  const { folder, setUp, remove } = user();
  setUp();
  fs.writeFileSync(`${folder}/SKILL.md.1767150000`, 'My own version.');
  expect([setUp(), remove()]).toEqual([[], [`${folder}/SKILL.md.1767150000`]]);
});

it('gives the launcher back a run bit that it lost', () => {
  const { folder, setUp } = user();
  setUp();
  fs.chmodSync(`${folder}/bin/hookwright`, 0o644);
  setUp();
  expect(fs.statSync(`${folder}/bin/hookwright`).mode & 0o777).toBe(0o755);
});

it.each([
  [{}, undefined],
  [{ disableAllHooks: true }, expect.stringContaining('disableAllHooks')],
  [{ enabledPlugins: { 'hookwright@skills-dir': false } }, expect.stringContaining('will not load it')],
])('says whether the hook would run under %j', (settings, why) => {
  const { place, machine, setUp } = user({ home: { '.claude/settings.json': settings } });
  setUp();
  expect(whyPluginIsIdle(machine, place.project)).toEqual(why);
});
