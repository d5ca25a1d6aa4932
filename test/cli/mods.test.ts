import { expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { ALLOWING, mod, TOUCH } from '../support/confirm.mjs';
import { append, callLine, transcriptPath } from '../support/transcripts.mjs';

const ROOT = '.claude/skills/pilot';
const GUARD = settings('PreToolUse', command('exit 2'));
const stdin = JSON.stringify(TOUCH);
const withMod = (files = { '.claude/settings.json': GUARD }) => placeWith({ files, home: mod(ROOT, ALLOWING) });
const summary = ({ home }) => ({ plugin: 'pilot', file: `${home}/${ROOT}/hooks/register.ts`, events: ['tool.check'] });
const run = (place, ...more) => hookwright(place, ['run', 'PreToolUse', '--input', '-', ...more], { stdin });
const mentions = ({ stdout }) => stdout.split('the mod "pilot"').length - 1;

it("lists a mod with its events and its source, and points to Claude Code's tools", async () => {
  const place = withMod({});
  expect((await hookwright(place, ['list', '--json'])).json.mods).toEqual([summary(place)]);
  expect((await hookwright(place, ['list'])).stdout).toMatch(
    /^Mods\n {2}pilot, on tool\.check {2}\(.*register\.ts\)\n.*claude plugin validate.*claude plugin test/,
  );
});

it('says why a listed mod does not load', async () => {
  const place = withMod({ '.claude/settings.json': { disableAllHooks: true } });
  expect((await hookwright(place, ['list'])).stdout).toContain('Does not run. "disableAllHooks"');
});

it('says that a mod may lift a block, and offers Confirm', async () => {
  const place = withMod();
  const { json } = await run(place, '--json');
  expect(json).toMatchObject({ blocked: true, proceeds: 'unknown', verdict: { kind: 'undecided' } });
  expect(json.mods).toEqual([summary(place)]);
  expect((await run(place)).stdout).toMatch(/^A mod may change this verdict\. Blocked[^]*hooks tool\.check[^]*--real/);
});

it.for(['PreToolUse', 'PermissionRequest'])('leaves a deny rule on a command to the mod, on %s', async event => {
  const place = withMod({ '.claude/settings.json': { permissions: { deny: ['Bash(touch *)'] } } });
  const { json } = await hookwright(place, ['run', event, '--input', '-', '--json'], { stdin });
  expect([json.proceeds, json.mods]).toEqual(['unknown', [summary(place)]]);
});

it('does not say that no hook is set up beside a mod', async () => {
  expect((await run(withMod({}))).stdout).not.toContain('No hook is set up');
});

it.for(['pilot/hooks/hooks.json', 'pilot/.claude-plugin/plugin.json'])(
  'counts the mod of a plugin that is not installed only with --with %s',
  async file => {
    const place = placeWith({ files: mod('pilot', ALLOWING) });
    expect((await run(place, '--json')).json.mods).toEqual([]);
    expect((await run(place, '--json', '--with', file)).json.mods).toHaveLength(1);
  },
);

it('judges cases by the hooks, and names the mod once', async () => {
  const cases = ['one', 'two'].map(name => ({ name, event: 'PreToolUse', input: TOUCH, expect: { blocked: true } }));
  const place = withMod({ '.claude/settings.json': GUARD, '.claude/hookwright/cases/a.json': { version: 1, cases } });
  const result = await hookwright(place, ['test']);
  expect([result.code, mentions(result)]).toEqual([0, 1]);
});

it('names the mod once in a probe', async () => {
  const place = withMod({ '.claude/settings.json': settings('PreToolUse', command('true')) });
  expect(mentions(await hookwright(place, ['probe', '--input', '-'], { stdin }))).toBe(1);
});

it('names the mod once over calls, and when a hook is followed', async () => {
  const place = withMod();
  for (const id of ['a', 'b']) append(transcriptPath(place), callLine(place.project, id, { command: 'ls' }));
  expect(mentions(await hookwright(place, ['why']))).toBe(1);
  expect(mentions(await hookwright(place, ['why', 'exit 2']))).toBe(1);
});

it.for([
  [{ modules: ['./register.ts'] }, []],
  [{ modules: './register.ts' }, ['invalid-setting']],
  [{ modules: ['./register.ts', './register.ts'] }, ['invalid-setting']],
  [{ modules: ['./register'] }, ['unloaded-module']],
  [{ modules: ['./hooks.json'] }, ['unloaded-module']],
  [{ modules: ['../../other.ts'] }, ['unloaded-module']],
])('checks %j', async ([file, rules]) => {
  const place = placeWith({ files: { ...mod('pilot', ALLOWING), 'pilot/hooks/hooks.json': file, 'other.ts': '' } });
  const { json } = await hookwright(place, ['check', '--json']);
  expect(json.findings.map(({ rule }) => rule)).toEqual(rules);
});
