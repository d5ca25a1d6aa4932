import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { overviewOf } from '../../src/core/editing/sidebar/overview';
import { planEdit } from '../../src/core/editing/sidebar/plan-edit';
import { editableOutside } from '../../src/node/files/bounds';
import { projectsFor, repositoryAround } from '../../src/node/files/locations';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { command, placeWith, settings } from '../support/cli.mjs';
import { checkPlace } from '../support/rules';

const LOCAL = '.claude/settings.local.json';

/** A project in a subfolder of a repository. */
function subfolder(files = {}, more = {}) {
  const place = placeWith({ dir: 'repo/pkg', files: { '../.git/HEAD': '', ...files }, ...more });
  const machine = thisMachine(place.env);
  const reader = new ProjectReader(machine);
  const all = reader.withBlanks(place.project, reader.files(place.project));
  return { place, machine, files: all, repository: path.dirname(place.project), overview: overviewOf(all, [], place) };
}

it("lists the root's hooks, and keeps one that is switched off beside its file", () => {
  const { files, overview, repository } = subfolder({ [`../${LOCAL}`]: settings('Stop', command('true')) });
  expect(overview.rows).toMatchObject([{ source: 'Local (repository)', file: `${repository}/${LOCAL}` }]);
  const changed = planEdit(files, { kind: 'switchOff', id: overview.rows[0].id }, overview.versions);
  expect(changed.map(({ path }) => path).sort()).toEqual([
    `${repository}/.claude/hookwright/off.local.json`,
    `${repository}/${LOCAL}`,
  ]);
});

it("names the root's file when it switches hooks off", () => {
  const { place, overview, repository } = subfolder({
    [`../${LOCAL}`]: { disableAllHooks: true },
    '.claude/settings.json': settings('Stop', command('true')),
  });
  expect(overview.disabledBy).toMatchObject({ file: `${repository}/${LOCAL}`, source: 'Local (repository)' });
  expect(checkPlace(place).findings.map(({ message }) => message)).toContain(
    `None of these hooks run. "disableAllHooks" is true in the local settings of the repository, in ${repository}.`,
  );
});

it("lets an edit reach the root's files, but not through a link that leaves the repository", () => {
  const editable = ({ files, place, machine }) =>
    editableOutside(
      files.map(({ source }) => source),
      place.project,
      machine,
    );
  const plain = subfolder();
  const inRoot = [LOCAL, '.claude/.gitignore'].map(name => `${plain.repository}/${name}`);
  expect(editable(plain)).toEqual(expect.arrayContaining(inRoot));
  const linked = subfolder({}, { links: { '../.claude': '{{HOME}}' } });
  expect(editable(linked).filter(file => file.startsWith(linked.repository))).toEqual([]);
});

it("runs the root's hooks in the subfolder that is open", () => {
  const { place, machine, repository } = subfolder();
  expect(projectsFor(`${repository}/${LOCAL}`, [place.project], machine)).toEqual([place.project]);
  expect(projectsFor(`${repository}/${LOCAL}`, [place.project, repository], machine)).toEqual([repository]);
});

it('spells the root as the project was opened', () => {
  const { place, machine } = subfolder({}, { links: { '../../link': 'repo' } });
  expect(repositoryAround(machine, `${place.root}/link/pkg`)).toBe(`${place.root}/link`);
});

it('looks no higher than the project on Windows', () => {
  const { place, machine } = subfolder();
  expect(repositoryAround({ ...machine, platform: 'win32' }, place.project)).toBeUndefined();
});

// Only root can give a folder away, and hosted CI runners are not root.
it.skipIf(process.getuid?.() !== 0)("leaves out another user's repository", { tags: ['may-skip'] }, () => {
  const { place, machine, repository } = subfolder();
  fs.chownSync(`${repository}/.git`, 1234, 1234);
  expect(repositoryAround(machine, place.project)).toBeUndefined();
});
