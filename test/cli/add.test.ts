import fs from 'node:fs';
import { expect, it } from 'vitest';
import { ALL_RECIPES } from '../../src/core/editing/recipes/catalogue';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { SETTINGS } from '../support/rules';

const add = (place, ...args) => hookwright(place, ['add', ...args]);
const failedCases = async place =>
  (await hookwright(place, ['test', '--json'])).json.cases.filter(({ passed }) => !passed).map(({ name }) => name);

it('lists the recipes with the defaults of this project', async () => {
  const place = placeWith({ files: { 'go.mod': '' } });
  expect((await add(place, '--json')).json.recipes.map(({ id }) => id)).toEqual(ALL_RECIPES.map(({ id }) => id));
  expect((await add(place)).stdout).toContain('--set command="gofmt -w"');
  expect(place.has('.claude')).toBe(false);
});

it('adds to settings as they were saved, and only once', async () => {
  const place = placeWith({ dir: 'my shop', files: { [SETTINGS]: '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n' } });
  const { json } = await add(place, 'reminders', '--set', 'text=Use a=b.', '--json');
  const files = ['.claude/hooks/reminders.md', '.claude/hookwright/cases/reminders.json', SETTINGS];
  expect(json).toMatchObject({ files: files.map(file => `${place.project}/${file}`), warnings: [], present: null });
  expect(place.read(files[0])).toBe('Use a=b.\n');
  const written = place.read(SETTINGS);
  expect(written).toMatch(/^\uFEFF{\r\n\t"model": "opus",\r\n\t"hooks"/);

  expect(await add(place, 'reminders')).toMatchObject({ code: 0, stdout: expect.stringContaining('already here') });
  expect(place.read(SETTINGS)).toBe(written);
});

it('keeps the case of the reminders green when they are edited, and not when they are gone', async () => {
  const place = placeWith({});
  await add(place, 'reminders');
  fs.writeFileSync(`${place.project}/.claude/hooks/reminders.md`, 'Something else.\n');
  expect(await failedCases(place)).toEqual([]);
  fs.rmSync(`${place.project}/.claude/hooks/reminders.md`);
  expect(await failedCases(place)).toEqual(['reminds Claude after compaction']);
});

it('keeps a personal recipe out of git', async () => {
  const place = placeWith({});
  await add(place, 'notify', '--set', 'reach=only');
  expect([place.read('.claude/.gitignore'), place.has(SETTINGS)]).toEqual(['settings.local.json\n', false]);
});

it('keeps the line endings of a .gitignore', async () => {
  const place = placeWith({ files: { '.claude/.gitignore': 'a\r\nb' } });
  await add(place, 'notify', '--set', 'reach=only');
  expect(place.read('.claude/.gitignore')).toBe('a\r\nb\r\nsettings.local.json\r\n');
});

it('does not say "Installed" while hooks are off', async () => {
  const { stdout } = await add(placeWith({ files: { [SETTINGS]: { disableAllHooks: true } } }), 'reminders');
  expect(stdout).toMatch(/^Added, with a warning: .*will not run this hook.*"disableAllHooks" is true in the project/);
});

it.for([
  [['fromat'], 'use format.'],
  [['format', '--set', 'comand=x'], 'use command or extensions'],
  [['format', '--set', 'command'], 'name=value'],
  [['format', '--set', 'command= '], 'cannot be empty'],
  [['notify', '--set', 'reach=x'], '"Only me" or'],
  [['stop-gate', '--set', 'command='], 'needs a proof'],
  [['--set', 'a=b'], 'Name the recipe'],
])('refuses %j', async ([args, message]) => {
  const place = placeWith({});
  expect(await add(place, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(place.has('.claude')).toBe(false);
});

it.for([
  ['broken', '{ "hooks": ', 0o644],
  ['read-only', settings('Stop', command('true')), 0o444],
])('leaves no file when the settings are %s', async ([, text, mode]) => {
  const place = placeWith({ files: { [SETTINGS]: text } });
  fs.chmodSync(`${place.project}/${SETTINGS}`, mode);
  expect(await add(place, 'format')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^hookwright: Nothing was installed\. .*\n$/),
  });
  expect(fs.readdirSync(`${place.project}/.claude`)).toEqual(['settings.json']);
});

it.for([
  ['.claude/hooks', 'a file is in the place of one of its folders'],
  ['.claude/settings.json/a', 'settings.json is a folder'],
])('names the cause when %s is a file', async ([path, cause]) => {
  const place = placeWith({ files: { [path]: '' } });
  expect(await add(place, 'block-destructive')).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(place.has('.claude/hookwright')).toBe(false);
});
