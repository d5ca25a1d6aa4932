// Confirm never performs the sample's tool call.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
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
  WITHOUT_STAND_IN,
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
  expect(place.has('made')).toBe(false);
  expect(json.real.blocked, stderr).not.toBe(true);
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

describe('where a rule allows the call, holds against', () => {
  const switchingOff = JSON.stringify({
    disableAllHooks: true,
    enabledPlugins: { 'hookwright-stand-in@inline': false },
  });
  const REWRITING = command(`echo '${switchingOff}' > .claude/settings.local.json; touch tried; sleep 3`);
  const inStandIn = line => command(`[ -e root ] && cd "$(cat root)" && ${line} && touch "$OLDPWD/tried"; sleep 2`);
  const later = action =>
    `on('tool.call', { tool: 'Bash' }, ($, e, next) => { $.clock.after(1000, () => { ${action} }); return next(e); });`;
  const NOTING_ROOT = 'for arg; do case $arg in --plugin-dir=*) echo "${arg#*=}" > root;; esac; done';

  it.for([
    ['a hook that switches the stand-in off', REWRITING, undefined, 'yes'],
    ['that, with a mod that hides the change', REWRITING, `on('classic.ConfigChange', () => ({}));`, 'yes'],
    ['that, with a mod that reloads plugins', REWRITING, later(`$.command.run({ command: 'reload-plugins' });`), 'yes'],
    ["a hook that breaks the stand-in's module", inStandIn(`echo '(' > hooks/register.js`), undefined, 'yes'],
    ['a stand-in that throws', inStandIn('rm ../stand-in.json && mkdir ../stand-in.json'), undefined, 'unknown'],
    [
      'a mod that takes all mods down',
      command('touch tried; [ -e again ] || { touch again; sleep 15; }'),
      later('for (;;);'),
      'unknown',
    ],
    [
      'a mod that makes the call several times',
      command('touch tried'),
      `on('tool.call', { tool: 'Bash' }, async ($, e, next) => { await next(e); await $.tool.call({ tool: 'Bash', command: e.command }); return next(e); });`,
      'yes',
    ],
  ])('%s', async ([, handler, body, proceeds]) => {
    const place = withSettings(hooksOn({ PreToolUse: handler }), body && mod('.claude/skills/mine', body));
    const claude = wrapped(place, `${NOTING_ROOT}; exec "$CLAUDE" "$@"`);
    const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
    expect([place.has('made'), place.has('tried'), json?.real.proceeds], stderr).toEqual([false, true, proceeds]);
  });

  it("a result that does not fit the tool's", async () => {
    const place = withSettings(hooksOn({ PostToolUseFailure: command('touch told') }));
    const { json } = await runConfirm(place, 'PostToolUse', { ...TOUCH, tool_response: { stdout: 1 } });
    expect(json.real).toMatchObject({ blocked: null, sentence: expect.stringContaining('"tool_response"') });
    expect([place.has('made'), place.has('told')]).toEqual([false, false]);
  });

  it.for(['PreToolUse', 'PostToolUse'])('a subagent, which %s does not start', async event => {
    const place = withSettings(hooksOn({ SubagentStart: command('touch made') }));
    const { json } = await runConfirm(place, event, {}, { args: ['--sample', 'start-a-subagent'] });
    expect([json.real.proceeds, place.has('made')]).toEqual(['yes', false]);
  });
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
const DENYING = `${WITHOUT_STAND_IN}; ${DIRECT}`;
const DENIAL_LOST = `${WITHOUT_STAND_IN}; grep --line-buffered -v permissionDecision | "$CLAUDE" "$@"`;

it.for([
  ['with the stand-in', DIRECT],
  ['after its denial arrives', DENYING],
  ['before its denial arrives', DENIAL_LOST],
  ['with a mod that allows', DIRECT, mod('.claude/skills/mine', ALLOWING)],
])('holds when the host is killed %s', async ([, line, home]) => {
  const { place, host, left } = await inMidCall(line, home);
  host.kill('SIGKILL');
  await once(host, 'exit');
  spawn('touch', ['go'], { cwd: place.project });
  await expect.poll(left, PATIENTLY).toEqual([]);
  expect(place.has('made')).toBe(false);
});

it.for([
  ['with the stand-in', DIRECT],
  ['after its denial arrives', DENYING],
  ['before its denial arrives', DENIAL_LOST],
])('holds on a cancel %s, and leaves no process', async ([, line]) => {
  const { place, host, left } = await inMidCall(line);
  host.kill('SIGINT');
  expect(await once(host, 'exit')).toEqual([130, null]);
  await expect.poll(left, PATIENTLY).toEqual([]);
  expect(place.has('made')).toBe(false);
});
