import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { HOOK_FILE, RULE_FILE } from '../../src/core/guardrails/rules';
import { hookwright, placeWith } from '../support/cli.mjs';
import { TEAM } from '../support/guardrails';
import { SETTINGS } from '../support/rules';

const add = (place, ...args) => hookwright(place, ['add', ...args]);
const set = fields =>
  Object.entries(fields).flatMap(([name, value]) => [value].flat().flatMap(one => ['--set', `${name}=${one}`]));
const rulesIn = place => JSON.parse(place.read(RULE_FILE)).guardrails;
const hooksIn = place => JSON.parse(place.read(SETTINGS)).hooks.PreToolUse.flatMap(({ hooks }) => hooks);
const check = async (place, ...args) => (await hookwright(place, ['check', '--json', ...args])).json;
const ruleFile = (...guardrails) => JSON.stringify({ version: 1, guardrails }, null, 2);
const write = (place, path, text) => fs.writeFileSync(`${place.project}/${path}`, text);
const bash = command => ({ stdin: JSON.stringify({ tool_name: 'Bash', tool_input: { command } }) });

async function expectCasesToPass(place, ...args) {
  const { json } = await hookwright(place, ['test', '--json', ...args]);
  expect(json.cases.filter(({ passed }) => !passed)).toEqual([]);
  expect(json.cases).not.toEqual([]);
  return json;
}

it("adds each rule of the manual's example under one hook, with cases that pass", async () => {
  const place = placeWith({ dir: 'my shop' });
  for (const rule of TEAM) expect((await add(place, 'guardrails', ...set(rule))).stderr).toBe('');
  expect(rulesIn(place)).toEqual(TEAM);
  expect(hooksIn(place)).toMatchObject([{ onFailure: 'block' }]);
  expect(await check(place)).toMatchObject({ findings: [], unread: [] });
  const names = (await expectCasesToPass(place)).cases.map(({ name }) => name);
  expect(names).toEqual(
    expect.arrayContaining([
      'not on main, Bash, on main: blocks git commit',
      'not on main, Bash, on my-change: allows git commit',
      'old migrations, Edit, committed: blocks <project>/db/migrations/example',
      'old migrations, Edit, not committed: allows <project>/db/migrations/example',
    ]),
  );
}, 180_000);

it('keeps the cases of an earlier rule true when a new one overrules them', async () => {
  const place = placeWith({});
  await add(place, 'guardrails', ...set({ runs: 'npm publish', then: 'ask' }));
  await add(place, 'guardrails', ...set({ runs: ['npm', 'grep'], then: 'block' }));
  await expectCasesToPass(place);
}, 180_000);

it('saves a run with the branch, and with its file committed or not', async () => {
  const [old, draft] = ['db/migrations/1.sql', 'db/migrations/2.sql'];
  const rules = TEAM.filter(({ branch, committed }) => branch ?? committed);
  const place = placeWith({ files: { [RULE_FILE]: ruleFile(...rules), [old]: 'a' } });
  await add(place, 'guardrails');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@b.c', ...args], {
      cwd: place.project,
      env: place.env,
    });
  const commit = () => [git('add', '.'), git('commit', '-qm', 'a')];
  git('init', '-qb', 'main');
  commit();
  write(place, draft, 'a');

  const edit = file => {
    const tool_input = { file_path: `${place.project}/${file}`, old_string: 'a', new_string: 'b' };
    return { stdin: JSON.stringify({ tool_name: 'Edit', tool_input }) };
  };
  const calls = { commit: bash('git commit -m a'), folder: bash('rm -r db'), old: edit(old), draft: edit(draft) };
  for (const [name, call] of Object.entries(calls))
    await hookwright(place, ['run', 'PreToolUse', '--input', '-', '--save-case', name], call);
  git('checkout', '-qb', 'other');
  commit();
  const { cases } = await expectCasesToPass(place);
  expect(cases.map(({ name }) => name)).toEqual(Object.keys(calls));
  const saved = JSON.parse(fs.readFileSync(cases[0].file, 'utf8')).cases;
  expect(saved.map(one => one.expect.blocked)).toEqual([true, true, true, false]);
}, 180_000);

it('keeps a rule file as it was saved, and adds nothing twice', async () => {
  const saved = '\uFEFF{\r\n\t"version": 1,\r\n\t"guardrails": [{"runs": ["npm"], "then": "ask"}]\r\n}\r\n';
  const place = placeWith({ files: { [RULE_FILE]: saved } });
  expect((await check(place)).findings).toMatchObject([{ rule: 'guardrails-not-enforced', line: 3 }]);
  await add(place, 'guardrails');
  expect([place.read(RULE_FILE), (await check(place)).findings]).toEqual([saved, []]);

  const rule = set({ name: 'a', changes: '*.{a,b}, c', adds: 'f(a, b)' });
  await add(place, 'guardrails', ...rule);
  const once = place.read(RULE_FILE);
  expect(JSON.parse(once.slice(1)).guardrails[1]).toMatchObject({ changes: ['*.{a,b}', 'c'], adds: ['f(a, b)'] });
  expect((await add(place, 'guardrails', ...rule, '--json')).json).toMatchObject({ files: [], present: {} });
  expect((await add(place, 'guardrails', ...set({ name: 'a', runs: 'b' }))).stderr).toContain('is named "a"');
  expect([place.read(RULE_FILE), hooksIn(place).length]).toEqual([once, 1]);

  fs.rmSync(`${place.project}/${RULE_FILE}`);
  expect((await check(place)).findings).toMatchObject([
    { rule: 'broken-guardrails', file: `${place.project}/${SETTINGS}` },
  ]);
});

it.for([
  [{ [RULE_FILE]: '{\n"version": 1,,' }, ['protect-files'], 'Line 2'],
  [{ [HOOK_FILE]: '// mine' }, ['guardrails'], 'Move it away'],
  [{}, ['guardrails', '--set', 'then=ask'], 'needs "runs"'],
  [{}, ['guardrails', '--set', 'runs=a', '--set', 'then=a'], 'must be "block"'],
])('writes nothing beside %j for %j', async ([files, args, message]) => {
  const place = placeWith({ files });
  expect(await add(place, ...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(place.has(SETTINGS)).toBe(false);
  for (const [path, text] of Object.entries(files)) expect(place.read(path)).toBe(text);
});

it('updates an older hook, and leaves the rules and a newer hook alone', async () => {
  const place = placeWith({});
  await add(place, 'block-destructive');
  const [current, rules] = [place.read(HOOK_FILE), place.read(RULE_FILE)];
  const ofVersion = version => current.replace(/\d+\.\d+\.\d+/, version);
  write(place, HOOK_FILE, ofVersion('0.0.9'));
  expect((await check(place, '--fix')).fixed).toMatchObject([{ rule: 'outdated-guardrails-hook' }]);
  expect([place.read(HOOK_FILE) === current, place.read(RULE_FILE)]).toEqual([true, rules]);

  write(place, HOOK_FILE, ofVersion('99.0.0'));
  await add(place, 'protect-files');
  expect(await check(place, '--fix', '--unsafe')).toMatchObject({ findings: [], fixed: [] });
  expect(place.read(HOOK_FILE) === ofVersion('99.0.0')).toBe(true);
});

it('names the guardrail that decided, and neither traces nor measures the generated file', async () => {
  const place = placeWith({});
  await add(place, 'guardrails', ...set({ name: 'first', runs: 'npm' }));
  write(place, RULE_FILE, ruleFile({ name: 'first', runs: ['npm'], then: 'block' }, { runs: ['make'], then: 'ask' }));
  const run = (command, ...args) => hookwright(place, ['run', 'PreToolUse', '--input', '-', ...args], bash(command));
  expect((await run('npm i')).stdout).toContain('guardrails.json:4: The guardrail "first" blocks this.');
  const { verdict, handlers } = (await run('make', '--trace', '--json')).json;
  expect(verdict.reasons[0]).toMatchObject({ guardrail: 'make', file: `${place.project}/${RULE_FILE}`, line: 11 });
  expect(handlers[0].trace).toMatchObject({ lines: [], untraced: [] });
  expect((await expectCasesToPass(place, '--coverage')).coverage).toMatchObject({ scripts: [], unmeasured: [] });
}, 60_000);

it('offers to replace the unchanged scripts of earlier releases, with their answers and their cases', async () => {
  const released = (name, patterns) =>
    fs
      .readFileSync(`test/fixtures/released/${name}.txt`, 'utf8')
      .replace("['.env']", JSON.stringify(patterns, null, 2));
  const group = id => ({
    matcher: 'Edit|Read',
    hooks: [{ type: 'command', command: 'node', args: [`\${CLAUDE_PROJECT_DIR}/.claude/hooks/${id}.mjs`] }],
  });
  const secrets = released('protect-secrets-0.2.0', ['vault']);
  const oldCase = { name: 'old', event: 'PreToolUse', only: 'protect-files.mjs', tool: 'Edit' };
  const place = placeWith({
    files: {
      [SETTINGS]: { hooks: { PreToolUse: ['protect-files', 'protect-secrets'].map(group) } },
      '.claude/hooks/protect-files.mjs': released('protect-files-0.1.0', ['db/old', '!a.sql']).replaceAll('\n', '\r\n'),
      '.claude/hooks/protect-secrets.mjs': `${secrets}// mine\n`,
      '.claude/hookwright/cases/protect-files.json': {
        version: 1,
        cases: [{ ...oldCase, block: ['<project>/api/db/old/1.sql'], expect: { claudeSees: ['(db/old)'] } }],
      },
    },
  });
  const hints = async () => (await check(place)).findings.filter(({ rule }) => rule === 'old-guard-script');
  expect(await hints()).toMatchObject([{ severity: 'hint', message: expect.stringContaining('protect-files.mjs') }]);
  expect((await add(place, 'protect-files')).stdout).toMatch(/Nothing was written[^]*--replace/);
  expect((await add(place, 'protect-secrets', '--replace')).stdout).toContain('Nothing was written');

  write(place, '.claude/hooks/protect-secrets.mjs', secrets);
  for (const id of ['protect-files', 'protect-secrets']) expect((await add(place, id, '--replace')).stderr).toBe('');
  expect(rulesIn(place)).toMatchObject([{ changes: ['**/db/old', '!a.sql'] }, { reads: ['vault'] }]);
  expect(hooksIn(place)).toMatchObject([{ args: [expect.stringContaining(HOOK_FILE)] }]);
  expect([place.read('.claude/hooks/protect-secrets.mjs'), await hints()]).toEqual([secrets, []]);
  await expectCasesToPass(place);
}, 90_000);
