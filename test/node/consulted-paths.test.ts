import fs from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { expect, it, vi } from 'vitest';
import { createConnection } from 'vscode-languageserver/node';
import { ProjectReader } from '../../src/node/files/project-reader';
import { Analysis } from '../../src/server/analysis';
import { ConsultedPaths } from '../../src/server/consulted-paths';
import { uriOf, Workspace } from '../../src/server/workspace';
import { command, placeWith, settings } from '../support/cli.mjs';

it('consults where hook files are or can appear, each time, and nothing of the project besides', () => {
  const { home, project, managed } = placeWith({
    files: { 'src/hooks/use-cart.ts': '', 'plugins/p/hooks/hooks.json': {}, '.claude/skills/s/notes.txt': '' },
    home: { '.claude/settings.json': { enabledPlugins: { 'p@m': true } } },
  });
  const consulted = new Set<string>();
  const machine = { home, configDir: `${home}/.claude`, managedDir: managed, platform: 'linux', env: {} };
  const reader = new ProjectReader(machine, undefined, path => consulted.add(path));
  reader.files(project, { everything: true });
  consulted.clear();
  reader.files(project, { everything: true });
  expect([...consulted]).toEqual(
    expect.arrayContaining([
      `${managed}/managed-settings.d`,
      `${home}/.claude/agents`,
      `${home}/.claude/plugins/installed_plugins.json`,
      `${project}/.claude/settings.local.json`,
      `${project}/.claude/skills/s`,
    ]),
  );
  const besides = [...consulted].filter(path => path.startsWith(project) && !/\/(\.claude|plugins\/p)\//.test(path));
  expect(besides.sort()).toEqual([project, `${project}/.git`, `${project}/plugins`]);
});

it('polls only what is still consulted', async () => {
  const { project } = placeWith();
  const onChange = vi.fn();
  const paths = new ConsultedPaths(() => undefined, onChange);
  for (const name of ['guar', 'nul\0']) paths.add(`${project}/${name}`);
  paths.dropUnused();
  paths.add(`${project}/guard`);
  paths.dropUnused();
  for (const name of ['guar', 'guard']) fs.writeFileSync(`${project}/${name}`, '');
  await expect.poll(() => onChange.mock.calls, { timeout: 10_000 }).toEqual([[[`${project}/guard`]]]);
  paths.dropUnused();
});

it.for([
  ['old/file', false],
  ['old/missing/file', false],
  ['old', false],
  ['link', true],
  ['link/file', true],
  ['dangling/file', true],
  ['built/out/file', true],
  ['../outside', true],
] as const)('%s is polled: %s', ([name, polled]) => {
  const { project } = placeWith({ files: { 'old/file': '', 'built/out/file': '' } });
  fs.symlinkSync('old', `${project}/link`);
  fs.symlinkSync('nowhere', `${project}/dangling`);
  const paths = new ConsultedPaths(
    () => ({ folders: [project], since: Infinity, excluded: ['**/built/*/**'] }),
    vi.fn(),
  );
  paths.add(join(project, name));
  expect(paths.isPolled(join(project, name))).toBe(polled);
});

it("polls every path while the editor's watcher may still be starting", async () => {
  const { project } = placeWith();
  const [script, onChange, since] = [`${project}/guard`, vi.fn(), Date.now() + 1000];
  const paths = new ConsultedPaths(() => ({ folders: [project], since, excluded: [] }), onChange);
  paths.add(script);
  expect(paths.isPolled(script)).toBe(false);
  fs.writeFileSync(script, '');
  // Shorter than the wait for a sweep, which would find it too.
  await expect.poll(() => onChange.mock.calls, { timeout: 9000 }).toEqual([[[script]]]);
});

it('polls below a folder once the editor has seen it appear', () => {
  const { project } = placeWith();
  const [script, onChange] = [`${project}/new/deep/guard`, vi.fn()];
  const paths = new ConsultedPaths(() => ({ folders: [project], since: 0, excluded: [] }), onChange);
  paths.add(script);
  expect(paths.isPolled(script)).toBe(false);
  fs.mkdirSync(`${project}/new/deep`, { recursive: true });
  paths.editorSaw([`${project}/new`]);
  expect(paths.isPolled(script)).toBe(true);
  expect(onChange).not.toHaveBeenCalled();
});

it('finds a renamed skill after a sweep, before any watcher has told of it', () => {
  const { home, project, managed } = placeWith({ files: { '.claude/skills/old/SKILL.md': '---\nname: a\n---\n' } });
  const machine = { home, configDir: `${home}/.claude`, managedDir: managed, platform: 'linux', env: {} };
  const workspace = new Workspace(createConnection(new PassThrough(), new PassThrough()), machine);
  const paths = () => workspace.files(project).map(({ source }) => source.path);
  expect(paths()).toEqual([`${project}/.claude/skills/old/SKILL.md`]);
  fs.renameSync(`${project}/.claude/skills/old`, `${project}/.claude/skills/new`);
  workspace.consulted.sweep();
  expect(paths()).toEqual([`${project}/.claude/skills/new/SKILL.md`]);
});

it('checks again, and announces, only the project that a change touches', () => {
  const faulty = matcher => ({ '.claude/settings.json': settings('PreToolUse', command('date'), matcher) });
  const [first, second] = [placeWith({ files: faulty('bash') }), placeWith({ files: faulty('edit') })];
  const { home, managed } = first;
  const machine = { home, configDir: `${home}/.claude`, managedDir: managed, platform: 'linux', env: process.env };
  const workspace = new Workspace(createConnection(new PassThrough(), new PassThrough()), machine);
  workspace.watchers = { since: Infinity, excluded: [] };
  workspace.setFolders([first, second].map(({ project }) => ({ uri: uriOf(project), name: '' })));
  const analysis = new Analysis(workspace);
  analysis.onChange = vi.fn();
  const about = matcher => analysis.findings.find(({ message }) => message.includes(`"${matcher}"`));
  const [kept, file] = [about('bash'), `${second.project}/.claude/settings.json`];

  fs.writeFileSync(file, JSON.stringify(settings('PreToolUse', command('date'), 'write')));
  workspace.consulted.editorSaw([file, `${first.project}/src/unrelated.ts`]);
  expect(analysis.onChange).toHaveBeenCalledExactlyOnceWith({ project: second.project, paths: [file] });
  expect(about('edit')).toBeUndefined();
  expect(about('write')).toBeDefined();
  expect(kept).toBeDefined();
  expect(about('bash')).toBe(kept);
});
