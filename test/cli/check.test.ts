import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const SETTINGS = '.claude/settings.json';
const CONFIG = '.claude/hookwright/config.json';
const wrongCase = settings('PreToolUse', command('true'), 'bash');
const warned = settings('Stop', command('true'), 'Bash');
const check = (place, ...args) => hookwright(place, ['check', ...args]);

it('prints file:line:column, and fails on errors', async () => {
  const { code, stdout } = await check(placeWith({ files: { [SETTINGS]: wrongCase } }));
  expect(stdout).toMatch(
    /^\.claude\/settings\.json:5:21: error: "bash" matches no tool.* \[matcher-case\]\n1 error, 0 warnings, 0 hints\. --fix repairs 1\.\n$/,
  );
  expect(code).toBe(1);
});

it('fails on warnings only with --strict, and runs nothing', async () => {
  const place = placeWith({ files: { [SETTINGS]: settings('Stop', command('touch ran'), 'Bash') } });
  expect([(await check(place)).code, (await check(place, '--strict')).code]).toEqual([0, 1]);
  expect(place.has('ran')).toBe(false);
});

it('checks a named script for the hooks that run it, and never as JSON', async () => {
  const script = '#!/bin/sh\ngrep -q force && { echo "Blocked" >&2; exit 1; }\n';
  const handlers = ['a.sh', 'b'].map(name => command(`"$CLAUDE_PROJECT_DIR"/${name}`));
  const place = placeWith({
    files: { [SETTINGS]: settings('PreToolUse', handlers, 'Bash'), 'a.sh': script, b: script, 'idle.py': 'x = 1' },
    executable: ['a.sh', 'b'],
  });
  const [all, named] = await Promise.all([check(place, '--json'), check(place, 'b', 'idle.py', '--json')]);
  expect(named.json.findings).toEqual(all.json.findings.filter(({ file }) => file === `${place.project}/b`));
  expect(named.json.findings).not.toEqual([]);
  expect(named.json.unread).toEqual([{ script: `${place.project}/idle.py`, why: 'no hook is known to run it' }]);
});

it('checks only the named files', async () => {
  const place = placeWith({
    files: { [SETTINGS]: wrongCase, 'sub/.claude/settings.json': warned, 'copy.json': { ...warned, model: null } },
  });
  const rules = async file => (await check(place, '--json', file)).json.findings.map(({ rule }) => rule);
  expect(await rules('sub/.claude/settings.json')).toEqual(['ignored-matcher']);
  expect((await check(place, 'gone.json')).code).toBe(2);
});

it("fixes one mistake after another, keeps the file's form, and leaves the user's file alone", async () => {
  const text = `\uFEFF${JSON.stringify({ ...wrongCase, verbose: 'true', description: 'é' }, null, '\t')}\n`.replaceAll(
    '\n',
    '\r\n',
  );
  const place = placeWith({ files: { [SETTINGS]: text }, home: { [SETTINGS]: warned } });
  const { json, code } = await check(place, '--fix', '--json');
  expect(place.read(SETTINGS)).toBe(text.replace('bash', 'Bash').replace('"true",', 'true,'));
  expect(json.findings).toMatchObject([{ rule: 'ignored-matcher', file: `${place.home}/${SETTINGS}` }]);
  expect(code).toBe(0);
});

it('does not fix a file that is not UTF-8', async () => {
  const place = placeWith({ files: { [SETTINGS]: '' } });
  const bytes = Buffer.from(JSON.stringify({ ...wrongCase, note: 'é' }), 'latin1');
  fs.writeFileSync(`${place.project}/${SETTINGS}`, bytes);
  expect(await check(place, '--fix')).toMatchObject({ code: 1, stderr: expect.stringContaining('not UTF-8') });
  expect(fs.readFileSync(`${place.project}/${SETTINGS}`)).toEqual(bytes);
});

it.for([
  [{ rules: { 'matcher-case': 'off' } }, []],
  [{ version: 1, rules: { 'matcher-case': 'hint' } }, ['matcher-case hint']],
  [{ rules: { 'matcher-cas': 'off' } }, ['hookwright-config warning', 'matcher-case error']],
  [{ rules: { 'matcher-case': false } }, ['hookwright-config error', 'matcher-case error']],
  [{ version: 2, rules: { 'matcher-case': 'off' } }, ['hookwright-config error', 'matcher-case error']],
])('takes severities from %j', async ([config, expected]) => {
  const { json } = await check(placeWith({ files: { [SETTINGS]: wrongCase, [CONFIG]: config } }), '--json');
  expect(json.findings.map(({ rule, severity }) => `${rule} ${severity}`)).toEqual(expected);
});

describe('the way that a file was saved changes no finding', () => {
  const json = JSON.stringify(
    { note: 'plain', ...settings('PreToolUse', command('$CLAUDE_PROJECT_DIR/gone.sh', { timout: 5 }), 'bash') },
    null,
    2,
  );
  const skill =
    '---\ndescription: plain\nhooks:\n  PreToolUse:\n    - matcher: bash\n      hooks:\n        - type: command\n          command: $CLAUDE_PROJECT_DIR/gone.sh\n---\n';
  async function findings(save) {
    const place = placeWith({ files: { [SETTINGS]: save(json), '.claude/skills/s/SKILL.md': save(skill) } });
    return (await check(place, '--json')).json.findings.map(({ rule, line, message, fix }) => [
      rule,
      line,
      message.replaceAll(place.root, ''),
      fix,
    ]);
  }

  it.for(
    Object.entries({
      CRLF: text => text.replaceAll('\n', '\r\n'),
      'a byte order mark': text => `\uFEFF${text}`,
      tabs: text => text.replace(/^( {2})+/gm, spaces => '\t'.repeat(spaces.length / 2)),
      accents: text => text.replace('plain', 'é ü 日本 🪝'),
    }),
  )('%s', async ([, save]) => {
    const expected = await findings(text => text);
    expect(expected.length).toBeGreaterThanOrEqual(3);
    expect(await findings(save)).toEqual(expected);
  });
});

it('says which scripts it could not read, and why', async () => {
  const hooks = ['"$CLAUDE_PROJECT_DIR"/a.rb', 'sh "$(git rev-parse --show-toplevel)/a.sh"'].map(text => command(text));
  const files = { '.claude/settings.json': settings('Stop', hooks), 'a.rb': '#!/usr/bin/env ruby\n' };
  const place = placeWith({ files, executable: ['a.rb'] });
  expect((await hookwright(place, ['check'])).stdout.split('\n')).toEqual([
    'Not read: a.rb, because it is written for ruby.',
    expect.stringMatching(/^Not read: "sh .*a\.sh"", because its path is known only when the hook runs\.$/),
    'No findings in what was read.',
    '',
  ]);
  expect((await hookwright(place, ['check', '--json'])).json.unread).toHaveLength(2);
});

it('gives one reason for several scripts that it could not read', async () => {
  const hooks = ['$A/run', '$B/run'].map(text => command(text));
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', hooks) } });
  expect((await hookwright(place, ['check'])).stdout).toContain(
    'Not read: "$A/run" and "$B/run", in each case because its program is known only when the hook runs.',
  );
});

it.each([
  '"$(git rev-parse --show-toplevel)/a.sh"',
  'exec "$ROOT/.claude/hooks/guard"',
  '"$PYTHON" "$CLAUDE_PROJECT_DIR/a.py"',
])('says that it did not read what %s starts', async script => {
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', [command(script)]), 'a.py': '' } });
  expect((await hookwright(place, ['check', '--json'])).json.unread).toEqual([
    { script, why: 'its program is known only when the hook runs' },
  ]);
});

it('says that it did not read a script which a command hands to PowerShell', async () => {
  const hooks = [
    command('powershell.exe -NoProfile -File "$CLAUDE_PROJECT_DIR/a.ps1"'),
    command('pwsh', { args: ['${CLAUDE_PROJECT_DIR}/b.ps1'] }),
  ];
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', hooks), 'a.ps1': '', 'b.ps1': '' } });
  expect((await hookwright(place, ['check', '--json'])).json.unread).toEqual(
    ['a', 'b'].map(name => ({ script: `${place.project}/${name}.ps1`, why: 'it is written for PowerShell' })),
  );
});
