import fs from 'node:fs';
import { expect, it } from 'vitest';
import { newCase } from '../../src/core/running/cases/new-case';
import { eventNamed } from '../../src/core/spec/events';
import { writeFiles } from '../../scripts/profile.mjs';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';
import { reportIn } from '../support/dry-run';
import { ENCODINGS } from '../support/encodings.mjs';

const [SETTINGS, CASES] = ['.claude/settings.json', '.claude/hookwright/cases/a.json'];
const guard = (text, more?) => settings('PreToolUse', command(text, more), 'Bash');
const BLOCKS = guard('echo No way >&2; exit 2');
const caseFile = (...cases) => ({
  version: 1,
  cases: cases.map(one => ({ name: 'a case', event: 'PreToolUse', ...one })),
});

async function resultOf(hooks, one, layout = {}) {
  const place = placeWith({
    dir: 'my shop',
    ...layout,
    files: {
      [SETTINGS]: hooks,
      [CASES]: one.version || typeof one === 'string' ? one : caseFile(one),
      ...layout.files,
    },
  });
  const { json, code } = await hookwright(place, ['test', '--json']);
  expect(code).toBe(json.cases[0].passed ? 0 : 1);
  return json.cases[0];
}

it.for([
  ['a block with its text', BLOCKS, { expect: { blocked: true, claudeSees: ['No way'] } }],
  ['a hook that should not fire', BLOCKS, { input: { tool_name: 'Read' }, expect: { fires: false } }],
  ['an expected error', guard('exit 1'), { expect: { hookError: true } }],
  [
    'an answer',
    settings('PreToolUse', { type: 'prompt', prompt: 'Ok?' }),
    { answer: { ok: false, reason: 'Nope' }, expect: { blocked: true, halted: true } },
  ],
  [
    'variables, a subfolder and scratch files',
    guard('echo "$(cat "$FILE") in ${PWD##*/}" >&2; exit 2'),
    {
      cwd: '.claude',
      env: { FILE: '<scratch>/src/cart.ts' },
      files: { 'src/cart.ts': 'ours' },
      expect: { claudeSees: ['ours in .claude'] },
    },
  ],
  [
    'CRLF, tabs and a byte order mark',
    BLOCKS,
    `\uFEFF${JSON.stringify(caseFile({ name: 'é', expect: { blocked: true } }), null, '\t').replaceAll('\n', '\r\n')}`,
  ],
])('passes %s', async ([, hooks, one]) => {
  expect(await resultOf(hooks, one)).toMatchObject({ passed: true });
});

it.for([
  ['exit 1 for a block', guard('exit 1'), { expect: { blocked: true } }, 'only exit 2 blocks'],
  ['a crash that blocks', guard('exit 3', { onFailure: 'block' }), { expect: { blocked: true } }, 'failed'],
  ['other text', BLOCKS, { expect: { claudeSees: ['Never'] } }, 'should see "Never"'],
  ['no hook', BLOCKS, { input: { tool_name: 'Read' }, expect: { blocked: false } }, 'No hook fired'],
  ['a settings file that does not load', '{ // mine\n}', { expect: { blocked: false } }, 'no comments'],
  [
    'an undecided verdict',
    settings('PreToolUse', { type: 'prompt', prompt: 'Ok?' }),
    { expect: { blocked: false } },
    '"answer"',
  ],
  ['a misspelled expectation', BLOCKS, { expect: { bloked: false } }, 'did you mean "blocked"'],
  ['a scratch file that leaves its folder', BLOCKS, { files: { '../a': '' }, expect: {} }, 'stays inside'],
  ['a missing source', BLOCKS, { sources: ['gone.json'], expect: {} }, 'does not exist'],
  ['a missing subfolder', BLOCKS, { cwd: 'gone', expect: {} }, 'not a folder'],
  ['a broken file', BLOCKS, '{"version": 1,\n"cases": [}', 'Line 2'],
  ['a newer format', BLOCKS, { version: 3 }, 'newer Hookwright'],
])('fails on %s', async ([, hooks, one, message]) => {
  expect(await resultOf(hooks, one)).toMatchObject({ passed: false, message: expect.stringContaining(message) });
});

it('fails a case that cannot be set up, and runs the rest', async () => {
  const cases = caseFile(
    { files: { a: '1', 'a/b': '2' }, expect: {} },
    { files: { 'a/b': '2', a: '1' }, expect: {} },
    { cwd: `${SETTINGS}/below`, expect: {} },
    { expect: { blocked: true } },
  );
  const place = placeWith({ files: { [SETTINGS]: BLOCKS, [CASES]: cases } });
  const { json, code, stderr } = await hookwright(place, ['test', '--json']);
  expect(json.cases).toMatchObject([
    { passed: false, message: expect.stringMatching(/"a\/b" .* a file and a folder would share one name/) },
    { passed: false, message: expect.stringMatching(/"a" .* a file and a folder would share one name/) },
    { passed: false, message: expect.stringContaining('"cwd" is not a folder') },
    { passed: true },
  ]);
  expect([code, stderr]).toEqual([1, '']);
});

it('reads files of cases in each encoding', async () => {
  const place = placeWith({ files: { [SETTINGS]: BLOCKS } });
  const text = JSON.stringify(caseFile({ name: 'café', expect: { blocked: true } }));
  const names = Object.entries(ENCODINGS).map(([name, encode]) => {
    fs.writeFileSync(`${place.project}/${name}.json`, encode(text));
    return `${name}.json`;
  });
  const { json } = await hookwright(place, ['test', '--json', ...names]);
  expect(json.cases).toMatchObject(names.map(() => ({ name: 'café', passed: true })));
});

it("uses the project's settings alone, unless a case names others", async () => {
  const layout = {
    home: { [SETTINGS]: BLOCKS },
    managed: { 'managed-settings.json': { disableAllHooks: true } },
    files: { '.claude/settings.local.json': BLOCKS },
  };
  expect(await resultOf(guard('true'), { expect: { blocked: false } }, layout)).toMatchObject({ passed: true });
  for (const source of ['user', '.claude/settings.local.json']) {
    expect(await resultOf(guard('true'), { sources: [source], expect: { blocked: true } }, layout)).toMatchObject({
      passed: true,
    });
  }
});

it('runs only the named files, wherever they are', async () => {
  const [failing, passing] = [false, true].map(blocked => caseFile({ expect: { blocked } }));
  const place = placeWith({ files: { [SETTINGS]: BLOCKS, [CASES]: failing, 'more.json': passing } });
  expect((await hookwright(place, ['test', 'more.json', '--json'])).json.cases).toMatchObject([{ passed: true }]);
});

it('prints a failure as file:line:column', async () => {
  const place = placeWith({ files: { [SETTINGS]: BLOCKS, [CASES]: caseFile({ expect: { blocked: false } }) } });
  expect((await hookwright(place, ['test'])).stdout).toMatch(
    /^\.claude\/hookwright\/cases\/a\.json:4:1: error: a case: It is blocked/,
  );
});

it('saves a run as a case that passes in another folder, with no path and no secret', async () => {
  const files = { [SETTINGS]: guard('echo "Not in $PWD" >&2; exit 2'), 'src/a': '' };
  const [here, there] = [placeWith({ files }), placeWith({ files, dir: 'my shop' })];
  const token = `ghp_${'a1'.repeat(18)}`;
  const input = {
    cwd: `${here.project}/src`,
    tool_input: { command: `cat ${here.project}/a ${here.home}/b ${token}`, token: 'plain' },
  };
  const report = await reportIn(here, 'PreToolUse', input);
  const made = newCase(
    eventNamed('PreToolUse'),
    { payload: report.payload, report, files: [] },
    { ...here, scratch: '/none' },
    '',
  );
  expect(made).toMatchObject({
    cwd: 'src',
    input: { tool_input: { command: 'cat <project>/a <home>/b ••••••', token: '••••••' } },
    expect: { blocked: true, claudeSees: ['Not in <project>/src'], hookError: false },
  });
  expect(JSON.stringify(made)).not.toContain(here.root);
  writeFiles(there.project, { [CASES]: caseFile(made) });
  expect((await hookwright(there, ['test'])).code).toBe(0);
});

it('sends no command to a hook that can execute it, and does to one that executes only a path', async () => {
  const executing = field => guard(`eval "$(node -p 'JSON.parse(fs.readFileSync(0)).tool_input.${field} ?? ""')"`);
  const one = { input: { tool_name: 'Bash', tool_input: { command: 'exit 2' } }, expect: { blocked: true } };
  const refused = await resultOf(executing('command'), one);
  expect(refused).toMatchObject({ passed: false, message: expect.stringContaining('can execute its input') });
  expect((await resultOf(executing('file_path'), { ...one, expect: { blocked: false } })).passed).toBe(true);
});
