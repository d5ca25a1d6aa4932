import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findCases } from '../../src/node/cases/find-cases';
import { componentFiles, pluginRoots, scriptFiles } from '../../src/node/files/search';
import { TranscriptFinder } from '../../src/node/transcripts/finder';
import { CLI, hookwright, placeWith } from '../support/cli.mjs';
import { append, hookLine, transcriptPath } from '../support/transcripts.mjs';

const FAULTY =
  '---\nhooks:\n  PreToolUse:\n    - matcher: bash\n      hooks: [{ type: command, command: date }]\n---\n';
const empty = (...names) => Object.fromEntries(names.map(name => [name, '']));

function link(folder, links) {
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.symlinkSync(target, path.join(folder, name));
  }
}

const LOOPS = {
  ...Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`l${index}`, '.'])),
  up: '..',
  top: '/',
  self: 'self',
};

const components = ({ project }) =>
  componentFiles(`${project}/.claude`).map(file => path.relative(`${project}/.claude`, file));

it('checks each file once among links that loop', async () => {
  const names = ['.claude/agents/a.md', '.claude/commands/c.md', '.claude/commands/git/d.md'];
  const place = placeWith({ files: Object.fromEntries(names.map(name => [name, FAULTY])) });
  for (const folder of ['commands', 'commands/git', 'skills']) link(`${place.project}/.claude/${folder}`, LOOPS);
  expect(components(place)).toEqual(['agents/a.md', 'commands/c.md', 'commands/git/d.md']);
  const { json } = await hookwright(place, ['check', '--json']);
  expect(json.findings.map(({ file }) => path.resolve(place.project, file))).toEqual(
    names.map(name => `${place.project}/${name}`),
  );
});

it('finds linked skills, agents and commands once, by their own paths where they have one', () => {
  const { home, project } = placeWith({
    files: empty('.claude/commands/z/deep/er/own.md', '.claude/skills/.store/kept/SKILL.md'),
    home: empty('agents/a.md', 'team/t.md', 'one.md', 'skill/SKILL.md', 'lone.md'),
  });
  link(`${project}/.claude`, {
    agents: `${home}/agents`,
    'commands/a/b/c/alias': '../../../z',
    'commands/one.md': `${home}/one.md`,
    'commands/one2.md': `${home}/one.md`,
    'commands/team': `${home}/team`,
    'commands/team2': `${home}/team`,
    'commands/gone.md': 'nowhere',
    'skills/file/SKILL.md': `${home}/lone.md`,
    'skills/folder': `${home}/skill`,
    'skills/kept': '.store/kept',
  });
  expect(components({ project })).toEqual([
    'agents/a.md',
    'commands/one.md',
    'commands/team/t.md',
    'commands/z/deep/er/own.md',
    'skills/file/SKILL.md',
    'skills/folder/SKILL.md',
    'skills/kept/SKILL.md',
  ]);
});

it('ends among folders that all link to each other, and where the folder itself is a link to the top', () => {
  const names = Array.from({ length: 15 }, (_, index) => `f${index + 10}`);
  const place = placeWith({ home: empty(...names.map(name => `${name}/x.md`)) });
  const toAll = Object.fromEntries(names.map(name => [name, `${place.home}/${name}`]));
  for (const name of names) link(`${place.home}/${name}`, toAll);
  link(`${place.project}/.claude/commands`, toAll);
  link(`${place.project}/.claude`, { agents: '/' });
  const targets = componentFiles(`${place.project}/.claude`).map(file => fs.realpathSync(file));
  expect(targets.sort()).toEqual(names.map(name => `${place.home}/${name}/x.md`));
});

it('keeps to its depths, and out of foreign folders, in a project with glob characters in its name', () => {
  const { project } = placeWith({
    dir: 'my [shop] (é)*',
    files: empty(
      ...['', 'a/b/c/', 'a/b/c/d/', 'node_modules/p/', '.cursor/'].map(root => `${root}hooks/hooks.json`),
      ...['p/.claude-plugin/plugin.json', 'p/hooks/hooks.json', 'q/r/s/.claude-plugin/plugin.json', 'src/hooks/use.ts'],
      ...['bin/a/b/x.sh', 'bin/a/b/c/y.sh', 'bin/vendor/z.sh', 'bin/n.txt'],
      ...['a/b/c/d/in.md', 'a/b/c/d/e/out.md', '.in.md', '.git/out.md'].map(name => `.claude/commands/${name}`),
    ),
  });
  expect(pluginRoots(project).map(root => path.relative(project, root))).toEqual(['', 'a/b/c', 'p', 'q/r/s']);
  expect(scriptFiles(`${project}/bin`)).toEqual(['a/b/x.sh']);
  expect(components({ project })).toEqual(['commands/.in.md', 'commands/a/b/c/d/in.md']);
});

it('finds each file of cases once', () => {
  const cases = '.claude/hookwright/cases';
  const { project } = placeWith({ files: empty(`${cases}/git/push.json`, '.claude/hookwright/config.json') });
  link(`${project}/${cases}`, { ...LOOPS, again: 'git', 'copy.json': 'git/push.json' });
  expect(findCases(project).map(({ name }) => name)).toEqual(['git/push.json']);
});

it('reads and follows transcripts among links that loop', async () => {
  const place = placeWith();
  const [main, sub] = [transcriptPath(place), transcriptPath(place, 'session/subagents/agent-1.jsonl')];
  append(main, hookLine(place.project, 'first'));
  append(sub, hookLine(place.project, 'second'));
  for (const file of [main, sub]) link(path.dirname(file), { ...LOOPS, 'self.jsonl': 'self.jsonl' });
  const found = new TranscriptFinder(`${place.home}/.claude`, place.project).visit();
  expect(found.map(file => file.path)).toEqual([main, sub]);
  expect((await hookwright(place, ['log', '--json'])).json.outcomes).toHaveLength(2);

  const child = spawn(process.execPath, [CLI, 'log', '--follow'], { cwd: place.project, env: place.env });
  onTestFinished(() => void child.kill());
  let printed = '';
  child.stdout.on('data', data => (printed += data));
  await expect.poll(() => printed, { timeout: 20_000 }).toContain('second');
  link(path.dirname(main), { 'later.jsonl': 'later.jsonl' });
  append(main, hookLine(place.project, 'third'));
  await expect.poll(() => printed, { timeout: 20_000 }).toContain('third');
});

it('checks a project where managed-settings.d is a file', async () => {
  const { code, stderr } = await hookwright(placeWith({ managed: empty('managed-settings.d') }), ['check']);
  expect([code, stderr]).toEqual([0, '']);
});
