import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLI, command, hookwright, placeWith, settings } from '../support/cli.mjs';

const SETTINGS = '.claude/settings.json';
const RUN = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/a.sh';
const wrongCase = settings('PreToolUse', command('true'), 'bash');
const check = (place, ...args) => hookwright(place, ['check', ...args]);
const summary = ({ stdout }) => stdout.trim().split('\n').at(-1);

it('leaves the file whole when the write is cut short', () => {
  const place = placeWith({ files: { [SETTINGS]: { ...wrongCase, note: 'x'.repeat(4000) } } });
  const before = place.read(SETTINGS);
  const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, CLI, 'check', '--fix'];
  const result = spawnSync('/bin/sh', limited, { cwd: place.project, env: place.env, encoding: 'utf8' });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('over the limit on file size') });
  expect(summary(result)).toBe('1 error, 0 warnings, 0 hints.');
  expect(place.read(SETTINGS)).toBe(before);
  expect(fs.readdirSync(`${place.project}/.claude`)).toEqual(['settings.json']);
});

describe('a link out of the project', () => {
  function linked(link, text, mode) {
    const place = placeWith({ files: { [SETTINGS]: link.endsWith('.sh') ? settings('Stop', command(RUN)) : {} } });
    const [from, target] = [path.join(place.project, link), path.join(place.home, 'mine')];
    fs.writeFileSync(target, text, { mode });
    fs.mkdirSync(path.dirname(from), { recursive: true });
    fs.symlinkSync(target, from);
    return { place, target };
  }

  it.for([
    ['a script to rewrite', '.claude/hooks/a.sh', '#!/bin/sh\r\ntrue\r\n', 0o700],
    ['a script to make executable', '.claude/hooks/a.sh', '#!/bin/sh\ntrue\n', 0o600],
    ['local settings', '.claude/settings.local.json', JSON.stringify(wrongCase), 0o600],
  ])('is neither counted nor followed to %s', async ([, link, text, mode]) => {
    const { place, target } = linked(link, text, mode);
    expect(summary(await check(place))).toBe('1 error, 0 warnings, 0 hints.');
    const { code, stderr } = await check(place, '--fix', '--unsafe');
    expect([code, stderr]).toEqual([1, expect.stringMatching(/symbolic link to .*mine, which is outside the project/)]);
    expect([fs.readFileSync(target, 'utf8'), fs.statSync(target).mode & 0o777]).toEqual([text, mode]);
  });

  it('is followed when it is named, and stays a link', async () => {
    const link = '.claude/settings.local.json';
    const { place, target } = linked(link, JSON.stringify(wrongCase), 0o600);
    expect((await check(place, '--fix', link)).code).toBe(0);
    expect(fs.readFileSync(target, 'utf8')).toContain('"Bash"');
    expect(fs.lstatSync(path.join(place.project, link)).isSymbolicLink()).toBe(true);
  });
});

const DENY = '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny"}}';
const GUARD = 'import sys\nif "rm" in sys.stdin.read():\n    print("Blocked", file=sys.stderr)\n    sys.exit(1)\n';

it.for([
  ['timeout-in-milliseconds', command('sleep 3.2; exit 2', { timeout: 3000 })],
  ['guard-exits-1', command('python3 "$CLAUDE_PROJECT_DIR"/g.py')],
  ['bash-syntax', command('[[ -n "$HOME" ]]; echo "a\\nb"')],
])('applies the fix of %s only with --unsafe', async ([rule, handler]) => {
  const place = placeWith({ files: { [SETTINGS]: settings('PreToolUse', handler, 'Bash'), 'g.py': GUARD } });
  const texts = () => [place.read(SETTINGS), place.read('g.py')];
  const before = texts();
  expect(summary(await check(place, '--fix'))).toMatch(/hints?\. --fix --unsafe repairs 1, and may change/);
  expect(texts()).toEqual(before);
  expect((await check(place, '--fix', '--unsafe', '--json')).json.fixed).toMatchObject([{ rule, fixIsSafe: false }]);
  expect(texts()).not.toEqual(before);
});

it('leaves an exit 1 that the command turns into a deny', async () => {
  const handler = command(`python3 "$CLAUDE_PROJECT_DIR"/g.py || { [ $? -eq 1 ] && echo '${DENY}'; }`);
  const place = placeWith({ files: { [SETTINGS]: settings('PreToolUse', handler, 'Bash'), 'g.py': GUARD } });
  expect(summary(await check(place, '--fix', '--unsafe'))).toBe('No findings.');
  expect(place.read('g.py')).toBe(GUARD);
});

it('refuses --unsafe without --fix', async () => {
  expect(await check(placeWith({}), '--unsafe')).toMatchObject({ code: 2, stderr: expect.stringContaining('--fix') });
});

it("counts neither the user's file nor a read-only one", async () => {
  const local = '.claude/settings.local.json';
  const mistaken = name => settings('PreToolUse', command(`echo ${name}`, { timeout: 3000 }), 'bash');
  const place = placeWith({
    files: { [SETTINGS]: mistaken('a'), [local]: mistaken('b') },
    home: { [SETTINGS]: mistaken('c') },
  });
  fs.chmodSync(path.join(place.project, local), 0o444);
  expect(summary(await check(place))).toMatch(
    /^3 errors, 3 warnings.* --fix repairs 1\. --fix --unsafe repairs 1 more,/,
  );
  expect((await check(place, '--fix', '--json')).json.fixed).toHaveLength(1);
});

it('leaves a comment and a dead hook that approves, and says why', async () => {
  const text = '{\n  // "Stop": [{ "hooks": [] }]\n}\n';
  const local = settings('PreToolUse', command(`echo '${DENY.replace('deny', 'allow')}'`), 'bash');
  const place = placeWith({ files: { [SETTINGS]: text, '.claude/settings.local.json': local } });
  const { stdout } = await check(place, '--fix');
  expect(stdout).toMatch(/^Not fixed .claude\/settings.json:2: Remove the comment. It would delete a comment/m);
  expect(stdout).toMatch(/^Not fixed .*local.json:\d+: Change to "Bash". It would switch on a hook that may approve/m);
  expect([place.read(SETTINGS), JSON.parse(place.read('.claude/settings.local.json'))]).toEqual([text, local]);
  expect((await check(place, '--json')).json.findings[0].whyUnsafe).toBe('It would delete a comment.');
  expect((await check(place, '--fix', '--unsafe')).code).toBe(0);
});
