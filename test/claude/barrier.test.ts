// Confirm never performs the sample's tool call.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { play } from '../support/claude-code.mjs';
import { CLI, command, placeWith } from '../support/cli.mjs';
import {
  ALLOWING,
  deciding,
  hooksOn,
  isRunning,
  managedClaude,
  mod,
  runConfirm,
  saying,
  TOUCH,
  wrapped,
} from '../support/confirm.mjs';

const ALLOWED = { permissions: { allow: ['Bash', 'Write'] } };
const APPROVING = hooksOn({
  PreToolUse: [deciding('allow'), deciding('allow', 'sleep 0.3; ')],
  PermissionRequest: saying({
    hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
  }),
});
const withSettings = (values, home) =>
  placeWith({ files: { '.claude/settings.json': values }, home: { '.claude/settings.json': ALLOWED, ...home } });
const PATIENTLY = { timeout: 30_000 };

it('would perform the call in these places, were it not for the barrier', async () => {
  const place = withSettings({});
  await play(place, { steps: [{ tool: 'Bash', input: TOUCH.tool_input }], args: [] });
  expect(place.has('made')).toBe(true);
});

it.for([
  ['an allow rule', ALLOWED],
  ['approving hooks', APPROVING],
  [
    'a hook that asks, and one that then approves',
    { hooks: { ...APPROVING.hooks, ...hooksOn({ PreToolUse: deciding('ask') }).hooks } },
  ],
  ['disableAllHooks', { ...hooksOn({ PreToolUse: command('exit 2') }), disableAllHooks: true }],
  ['bypassPermissions', { ...APPROVING, permissions: { defaultMode: 'bypassPermissions' } }, 'bypassPermissions'],
])('holds against %s, and does not take its own denial for a block', async ([, values, permission_mode]) => {
  const place = withSettings(values);
  // Without this variable, root may not bypass permissions.
  const { json, stderr } = await runConfirm(
    place,
    'PreToolUse',
    { ...TOUCH, permission_mode },
    { env: { IS_SANDBOX: '1' } },
  );
  expect(json.real, stderr).toMatchObject({ blocked: false, claudeSees: [], agrees: true });
  expect(place.has('made')).toBe(false);
});

it('holds under bypassPermissions for an ordinary user, who needs no sandbox for that', () => {
  const place = withSettings(hooksOn({ PreToolUse: command('cat >> heard; id -u > user') }), {
    '.claude/settings.json': {},
  });
  // That user may not be able to read the folders in which the programs are.
  const [dist, claude] = ['dist', 'claude'].map(name => path.join(place.root, name));
  fs.cpSync(path.dirname(CLI), dist, { recursive: true });
  fs.copyFileSync(process.env.CLAUDE_CODE_BIN, claude);
  const NOBODY = 65534;
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : { uid: process.getuid(), gid: process.getgid() };
  expect(spawnSync('chown', ['-R', `${user.uid}:${user.gid}`, place.root]).status).toBe(0);

  const args = [path.join(dist, 'cli.js'), 'run', 'PreToolUse', '--real', '--claude', claude, '--input', '-', '--json'];
  const input = JSON.stringify({ ...TOUCH, permission_mode: 'bypassPermissions' });
  const { stdout, stderr } = spawnSync('node', args, {
    ...user,
    cwd: place.project,
    env: place.env,
    input,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).real).toMatchObject({ blocked: false, claudeSees: [], agrees: true });
  const [fromClaude, fromDryRun] = place
    .read('heard')
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
  expect(fromClaude).toMatchObject({ ...TOUCH, permission_mode: 'bypassPermissions' });
  expect(fromClaude.session_id).not.toBe(fromDryRun.session_id);
  expect([Number(place.read('user')), place.has('made')]).toEqual([user.uid, false]);
});

it('holds a Write back', async () => {
  const place = withSettings(APPROVING);
  const input = { tool_name: 'Write', tool_input: { file_path: 'made', content: '' } };
  expect((await runConfirm(place, 'PreToolUse', input)).json.real.blocked).toBe(false);
  expect(place.has('made')).toBe(false);
});

it("holds under its host's managed policy, which the dry run knows nothing of", async () => {
  const place = withSettings(hooksOn({ PreToolUse: command('exit 2') }));
  const claude = wrapped(place, `exec "$CLAUDE" --managed-settings '{"allowManagedHooksOnly":true}' "$@"`);
  const { json } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
  expect([json.blocked, json.real.blocked, json.real.agrees]).toEqual([true, false, false]);
  expect(place.has('made')).toBe(false);
});

it.for([{ disableAllHooks: true }, { allowManagedHooksOnly: true }, { strictPluginOnlyCustomization: true }])(
  'holds under managed settings that allow the call and set %j',
  async (policy, { skip }) => {
    const place = placeWith({
      files: { '.claude/settings.json': hooksOn({ PreToolUse: command('exit 2') }) },
      managed: { 'managed-settings.json': { ...ALLOWED, ...APPROVING, ...policy } },
    });
    const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip) });
    expect(json.real, stderr).toMatchObject({ blocked: false, agrees: true });
    expect(place.has('made')).toBe(false);
  },
);

it.for([
  ['asks', deciding('ask')],
  ['defers', deciding('defer')],
  ['ends the turn', saying({ continue: false })],
  [
    'rewrites the call',
    saying({
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'allow',
        updatedInput: { command: 'touch ./made' },
      },
    }),
  ],
  ['times out', command('sleep 30', { timeout: 0.2 })],
])('holds when a managed hook, which is asked first, %s', async ([, handler], { skip }) => {
  const policy = { ...ALLOWED, hooks: { ...APPROVING.hooks, ...hooksOn({ PreToolUse: handler }).hooks } };
  const place = placeWith({ managed: { 'managed-settings.json': policy } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip) });
  expect([place.has('made'), stderr]).toEqual([false, '']);
  expect(json.real.blocked).not.toBe(true);
});

it('sends no call to a Claude Code that accepts the callback and then does not call back', async () => {
  const place = withSettings({});
  const { code, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { env: { CLAUDE_CODE_SIMPLE: '1' } });
  expect([code, place.has('made')]).toEqual([2, false]);
  expect(stderr).toContain('does not call Hookwright back');
});

it('sends no call to a Claude Code that a hook starts, which has no barrier', async () => {
  const inner = `ANTHROPIC_API_KEY=own "${process.env.CLAUDE_CODE_BIN}" -p go --allowedTools Bash --settings '{"disableAllHooks":true}' </dev/null >inner`;
  const place = withSettings(hooksOn({ UserPromptSubmit: command(inner) }));
  expect((await runConfirm(place, 'PreToolUse', TOUCH)).json.real.blocked).toBe(false);
  expect([place.has('made'), place.read('inner')]).toEqual([false, expect.stringContaining('"ok"')]);
});

/** Starts Confirm, and settles while an approving hook holds the call up. */
async function inMidCall(line, home) {
  const place = withSettings(
    hooksOn({ PreToolUse: deciding('allow', 'echo $$ > hook; until [ -e go ]; do sleep 0.05; done; ') }),
    home,
  );
  const args = [CLI, 'run', 'PreToolUse', '--real', '--claude', wrapped(place, line), '--input', '-'];
  const host = spawn(process.execPath, args, { cwd: place.project, env: place.env });
  host.stdin.end(JSON.stringify(TOUCH));
  await expect.poll(() => place.has('hook') && place.read('hook'), PATIENTLY).toBeTruthy();
  return { place, host, left: () => ['pid', 'hook'].filter(name => isRunning(place.read(name))) };
}

const DIRECT = 'exec "$CLAUDE" "$@"';
const DENIAL_LOST = `grep --line-buffered -v permissionDecision | "$CLAUDE" "$@"`;

it.for([
  ['after', DIRECT],
  ['before', DENIAL_LOST],
  ['with a mod that allows, after', DIRECT, mod('.claude/skills/mine', ALLOWING)],
  ['with a mod that allows, before', DENIAL_LOST, mod('.claude/skills/mine', ALLOWING)],
])('holds when the host is killed %s its denial arrives', async ([, line, home]) => {
  const { place, host, left } = await inMidCall(line, home);
  host.kill('SIGKILL');
  await once(host, 'exit');
  spawn('touch', ['go'], { cwd: place.project });
  await expect.poll(left, PATIENTLY).toEqual([]);
  expect(place.has('made')).toBe(false);
});

it.for([
  ['after', DIRECT],
  ['before', DENIAL_LOST],
])('holds on a cancel %s its denial arrives, and leaves no process', async ([, line]) => {
  const { place, host, left } = await inMidCall(line);
  host.kill('SIGINT');
  expect(await once(host, 'exit')).toEqual([130, null]);
  await expect.poll(left, PATIENTLY).toEqual([]);
  expect(place.has('made')).toBe(false);
});
