import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { ProjectReader } from '../../src/node/files/project-reader';
import { ConsultedPaths } from '../../src/server/consulted-paths';
import { placeWith } from '../support/cli.mjs';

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

it('reports a change only in what is still consulted', async () => {
  const { project } = placeWith();
  const onChange = vi.fn();
  const paths = new ConsultedPaths(onChange);
  for (const name of ['guar', 'nul\0']) paths.add(`${project}/${name}`);
  paths.dropUnused();
  paths.add(`${project}/guard`);
  paths.dropUnused();
  fs.writeFileSync(`${project}/guar`, '');
  await sleep(1200);
  expect(onChange).not.toHaveBeenCalled();
  fs.writeFileSync(`${project}/guard`, '');
  await expect.poll(() => onChange.mock.calls.length, { timeout: 10_000 }).toBeGreaterThan(0);
  paths.dropUnused();
});
