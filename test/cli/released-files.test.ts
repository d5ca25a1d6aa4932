// The releases wrote these fixtures: 0.2.0 those in its folder, and commit 3128369 the others. Never write them again
// with later code.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { applyChanges } from '../../src/core/configuration/edit/apply-changes';
import { versionOf } from '../../src/core/editing/sidebar/intent';
import { planEdit } from '../../src/core/editing/sidebar/plan-edit';
import { ProjectReader } from '../../src/node/files/project-reader';
import { thisMachine } from '../../src/node/machine';
import { hookwright, placeWith } from '../support/cli.mjs';

const SETTINGS = '.claude/settings.json';
const released = name => fs.readFileSync(new URL(`../fixtures/released/${name}`, import.meta.url), 'utf8');
const switchedOff = { [SETTINGS]: released('settings.json'), '.claude/hookwright/off.json': released('off.json') };

it("switches the hooks of the release's off.json on, each in its old place", () => {
  const place = placeWith({ files: switchedOff });
  const reader = new ProjectReader(thisMachine(place.env));
  for (const event of ['PreToolUse', 'Stop']) {
    const files = reader.files(place.project);
    const store = files.find(({ source }) => source.format === 'switched-off');
    const { id } = store.sites.find(({ hook }) => hook.event === event).hook;
    const seen = Object.fromEntries(files.map(({ source, text }) => [source.path, versionOf(text)]));
    for (const { path, changes } of planEdit(files, { kind: 'switchOn', id }, seen))
      fs.writeFileSync(path, applyChanges(place.read(path), 'json', changes));
  }
  expect(place.read(SETTINGS)).toBe(released('settings-all-on.json'));
});

it("obeys the release's config.json", async () => {
  const place = placeWith({ files: { ...switchedOff, '.claude/hookwright/config.json': released('config.json') } });
  const { json } = await hookwright(place, ['check', '--json']);
  expect(json.findings.map(({ rule, severity }) => [rule, severity])).toEqual(
    Array(2).fill(['guard-switched-off', 'error']),
  );
});

it("runs the release's cases", async () => {
  const cases = { '.claude/hookwright/cases/PreToolUse.json': released('cases.json') };
  const place = placeWith({ files: { [SETTINGS]: released('settings-all-on.json'), ...cases } });
  const { code, json } = await hookwright(place, ['test', '--json']);
  expect([code, json.cases.map(({ name }) => name)]).toEqual([0, ['blocks git push --force', 'allows git status']]);
});

it('runs every case that 0.2.0 wrote with probe --save, run --save-case and add', async () => {
  const names = ['PreToolUse', 'Stop', 'probe', 'reminders'].map(name => `cases/${name}.json`);
  const files = {
    [SETTINGS]: released('0.2.0/settings.json'),
    '.claude/hooks/reminders.md': released('0.2.0/reminders.md'),
    ...Object.fromEntries(names.map(name => [`.claude/hookwright/${name}`, released(`0.2.0/${name}`)])),
  };
  const place = placeWith({ files });
  const { code, json } = await hookwright(place, ['test', '--json']);
  const gaps = json.cases.filter(({ knownGap }) => knownGap).map(({ knownGap }) => knownGap);
  expect([code, json.cases.length, gaps]).toEqual([0, 38, Array(7).fill('open')]);
  const { findings } = (await hookwright(place, ['check', '--json'])).json;
  expect(findings.filter(({ rule }) => rule === 'hookwright-cases')).toEqual([]);
}, 60_000);

it('updates the plugin that 0.2.0 set up, by its receipt', async () => {
  const folder = '.claude/skills/hookwright';
  const home = {
    [`${folder}/.hookwright.json`]: released('0.2.0/plugin-receipt.json'),
    [`${folder}/SKILL.md`]: released('0.2.0/plugin-skill.md'),
  };
  const place = placeWith({ home });
  expect((await hookwright(place, ['setup-claude'])).code).toBe(0);
  expect(fs.readFileSync(`${place.home}/${folder}/SKILL.md`, 'utf8')).not.toBe(released('0.2.0/plugin-skill.md'));
});
