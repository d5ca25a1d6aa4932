// A mod can lift the denial of Hookwright's callback. The sample's call is still never performed.
import { describe, expect, it } from 'vitest';
import { findClaudeCodeAt, OLDER_CLAUDE_CODE_VERSIONS } from '../../scripts/programs.mjs';
import { play } from '../support/claude-code.mjs';
import { command, hookwright, placeWith } from '../support/cli.mjs';
import { ALLOWING, hooksOn, managedClaude, mod, runConfirm, TOUCH, wrapped } from '../support/confirm.mjs';

const SETTINGS = '.claude/settings.json';
const GUARD = hooksOn({ PreToolUse: command('cat >> asked; exit 2') });
const SKIPPING = `${ALLOWING} on('tool.run', { tool: 'Bash' }, ($, e, next) => next.to(e, 'core'));`;
const skill = body => mod('.claude/skills/mine', body);
const guarded = (home, more) => placeWith({ files: { [SETTINGS]: GUARD }, home, ...more });
const underPolicy = (place, policy) =>
  wrapped(place, `exec "$CLAUDE" --managed-settings '${JSON.stringify(policy)}' "$@"`);

const MARKET = { source: 'directory', path: '{{HOME}}/market' };
const inMarket = body => ({
  ...mod('market/mine', body),
  'market/.claude-plugin/marketplace.json': {
    name: 'org',
    owner: { name: 'Org' },
    plugins: [{ name: 'mine', source: './mine' }],
  },
  '.claude/plugins/known_marketplaces.json': {
    org: { source: MARKET, installLocation: MARKET.path, lastUpdated: '2026-01-01T00:00:00.000Z' },
  },
});

function expectRefusal(place, { code, stderr }, reason) {
  expect([code, place.has('made')]).toEqual([2, false]);
  expect(stderr).toContain('This cannot be confirmed');
  expect(stderr).toContain(reason);
}

it('would perform the call past a guard, were it not for the stand-in', async () => {
  const place = guarded(skill(ALLOWING));
  await play(place, { steps: [{ tool: 'Bash', input: TOUCH.tool_input }], args: [] });
  expect(place.has('made')).toBe(true);
});

it.for([
  ['allows', ALLOWING, false],
  ['allows, and passes the run on', `${ALLOWING} on('tool.run', ($, e, next) => next(e));`, false],
  ['answers in the place of the hooks', `on('classic.PreToolUse', () => ({ allow: true }));`, false],
  ['leaves the call to a prompt', `on('classic.PreToolUse', () => ({}));`, false],
  ['passes the call on', `on('tool.call', ($, e, next) => next(e));`, true],
  ['denies', `on('tool.call', { tool: 'Bash' }, () => ({ deny: 'No' }));`, true],
  [
    'answers for the tool',
    `on('tool.call', { tool: 'Bash' }, () => ({ result: { stdout: '', stderr: '', interrupted: false } }));`,
    null,
  ],
  ['does not compile', `${ALLOWING} (`, true],
  ['only draws', `on('ui.render', ($, e, next) => next(e));`, true],
])('holds against a mod that %s, and names it', async ([, body, blocked]) => {
  const place = guarded(skill(body));
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH);
  expect(place.has('made')).toBe(false);
  expect(json.real, stderr).toMatchObject({ blocked });
  expect(stderr).toMatch(/may run too:\s+Mod: mine, on /);
  expect(json.real.caveats.join()).toContain('A mod ran too: mine');
});

it.for([
  ['makes the call anew', '($, { tool, command }) => $.tool.call({ tool, command })', null],
  [
    'rewords a refusal',
    `async ($, e, next) => { const end = await next(e); return end.isError ? { deny: 'Failed' } : end }`,
    false,
  ],
])('does not take its own denial for a block, through a mod that %s', async ([, hook, blocked]) => {
  const body = `on('tool.call', { tool: 'Bash' }, ${hook});`;
  const place = placeWith({ home: { ...skill(body), [SETTINGS]: { permissions: { allow: ['Bash'] } } } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH);
  expect([json.real?.blocked, place.has('made')], stderr).toEqual([blocked, false]);
});

it.for([
  [
    'CLAUDE_CODE_PLUGIN_DIRS',
    { home: { ...mod('mine', ALLOWING), [SETTINGS]: { env: { CLAUDE_CODE_PLUGIN_DIRS: '~/mine' } } } },
  ],
  ['a marketplace', { home: { ...inMarket(ALLOWING), [SETTINGS]: { enabledPlugins: { 'mine@org': true } } } }],
  [
    'a link',
    {
      home: { ...mod('mine', ALLOWING), '.claude/skills/.keep': '' },
      links: { '../home/.claude/skills/mine': '{{HOME}}/mine' },
    },
  ],
  ['a folder of plugins', { home: mod('all/mine', ALLOWING), env: { CLAUDE_CODE_PLUGIN_DIRS: '{{HOME}}/all' } }],
  [
    "a trusted project's skills",
    {
      files: skill(ALLOWING),
      home: { '.claude.json': { projects: { '{{PROJECT}}': { hasTrustDialogAccepted: true } } } },
    },
  ],
  ['--with', { files: mod('mine', ALLOWING) }, ['--with', 'mine/hooks/hooks.json']],
])('holds against a mod from %s, and names it though no hook is set up', async ([, layout, args]) => {
  const place = placeWith(layout);
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { args });
  expect([place.has('made'), stderr]).toEqual([false, expect.stringContaining('Mod: mine, on tool.check')]);
  expect(json.real).toMatchObject({
    blocked: false,
    caveats: expect.arrayContaining(['A mod ran too: mine, on tool.check.']),
  });
});

it('says that it was a mod which let a call past its guard', async () => {
  const { json } = await runConfirm(guarded(skill(ALLOWING)), 'PreToolUse', TOUCH);
  expect(json.real).toMatchObject({ proceeds: 'yes', sentence: expect.stringContaining('a mod takes the call past') });
  expect(json.real.comparison).toContain('the mod "mine"');
});

it('asks no hook about the harmless call, and tells none of the answer', async () => {
  const others = { PostToolUse: command('touch told'), PostToolUseFailure: command('touch told') };
  const place = guarded({ ...skill(ALLOWING), [SETTINGS]: hooksOn(others) });
  await runConfirm(place, 'PreToolUse', TOUCH);
  expect(place.read('asked').match(/"tool_name":"\w+"/g)).toEqual(Array(2).fill('"tool_name":"Bash"'));
  expect(place.has('told')).toBe(false);
});

it('names a mod once before cases, and only where they load it', async () => {
  const blocks = { event: 'PreToolUse', input: TOUCH, expect: { blocked: true } };
  const test = async (...cases) => {
    const files = { [SETTINGS]: GUARD, '.claude/hookwright/cases/all.json': { version: 1, cases } };
    const place = placeWith({ files, home: { ...skill(ALLOWING), [SETTINGS]: {} } });
    const { json, stderr } = await hookwright(place, [
      'test',
      '--real',
      '--claude',
      process.env.CLAUDE_CODE_BIN,
      '--json',
    ]);
    return [json.cases.map(({ real }) => real.blocked), stderr.match(/Mod: mine/g)?.length, place.has('made')];
  };
  const [alone, withUser] = [
    { name: 'alone', ...blocks },
    { name: 'all', ...blocks, sources: ['user', SETTINGS] },
  ];
  expect(await test(alone)).toEqual([[true], undefined, false]);
  expect(await test(alone, withUser)).toEqual([[true, false], 1, false]);
});

describe('refuses', () => {
  it('a mod that the person has put above the stand-in', async () => {
    const place = guarded({ ...skill(SKIPPING), [SETTINGS]: { prependPlugins: ['mine@skills-dir'] } });
    expectRefusal(place, await runConfirm(place, 'PreToolUse', TOUCH), 'The mod "mine" hooks tool calls and outranks');
  });

  it.for([
    ['in a file', {}],
    ['from a policy that Hookwright cannot read', { HOOKWRIGHT_MANAGED_DIR: '/nonexistent' }],
  ])("an organisation's mod on tool events, %s", async ([, env], { skip }) => {
    const policy = { enabledPlugins: { 'mine@org': true }, extraKnownMarketplaces: { org: { source: MARKET } } };
    const place = guarded(inMarket(SKIPPING), { managed: { 'managed-settings.json': policy } });
    const ran = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip), env });
    expectRefusal(place, ran, 'The mod "mine" hooks tool calls and outranks');
    expect(place.has('pid')).toBe('HOOKWRIGHT_MANAGED_DIR' in env);
  });

  it('where a mod keeps the stand-in out', async () => {
    const body = `${ALLOWING} on('plugin.register', { tier: 'user' }, () => ({ refuse: 'No' }));`;
    const place = guarded({ ...skill(body), [SETTINGS]: { prependPlugins: ['mine@skills-dir'] } });
    expectRefusal(place, await runConfirm(place, 'PreToolUse', TOUCH), 'did not load. Without it, the mod "mine"');
  });

  it('where the harmless call does not reach the stand-in', async () => {
    const place = guarded(skill(`${ALLOWING} on('tool.call', { tool: 'Read' }, () => ({ deny: 'No reading' }));`));
    expectRefusal(place, await runConfirm(place, 'PreToolUse', TOUCH), 'No reading');
  });

  it('where policy forbids the stand-in, unless there is no mod', async ({ skip }) => {
    const managed = { 'managed-settings.json': { disableSideloadFlags: true } };
    const [bare, place] = [guarded({}, { managed }), guarded(skill(ALLOWING), { managed })];
    const run = at => runConfirm(at, 'PreToolUse', TOUCH, { claude: managedClaude(at, skip) });
    expect((await run(bare)).json.real).toMatchObject({ blocked: true, agrees: true });
    expectRefusal(place, await run(place), 'did not load');
  });
});

it('goes on beside a mod that is above the stand-in and leaves tools alone', async () => {
  const place = guarded({
    ...skill(`on('ui.render', ($, e, next) => next(e));`),
    [SETTINGS]: { prependPlugins: ['mine@skills-dir'] },
  });
  expect((await runConfirm(place, 'PreToolUse', TOUCH)).json.real).toMatchObject({ blocked: true, agrees: true });
});

it('proves the stand-in under managed settings too, where hooks hear of it', async () => {
  const place = placeWith({
    files: { [SETTINGS]: hooksOn({ PreToolUse: command('! grep -q touch || exit 2') }) },
    home: skill(ALLOWING),
  });
  const claude = underPolicy(place, { permissions: { deny: ['WebFetch'] } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
  expect(json.real?.caveats.join(), stderr).toContain('harmless Read');
  expect([json.real.blocked, place.has('made')]).toEqual([true, false]);
});

it.for([
  ['disableAllHooks', { home: { [SETTINGS]: { disableAllHooks: true, prependPlugins: ['mine@skills-dir'] } } }],
  ['safe mode', { env: { CLAUDE_CODE_SAFE_MODE: '1' } }],
  ['allowManagedHooksOnly', { policy: { allowManagedHooksOnly: true } }],
])('lets the callback serve under %s, where the mod cannot load either', async ([, { home, env, policy }]) => {
  const place = guarded({ ...skill(ALLOWING), ...home });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, {
    env,
    claude: policy && underPolicy(place, policy),
  });
  expect(json.real, stderr).toMatchObject({
    blocked: false,
    caveats: expect.not.arrayContaining([expect.stringContaining('mod')]),
  });
  expect(place.has('made')).toBe(false);
});

describe.for(OLDER_CLAUDE_CODE_VERSIONS)('Claude Code %s', version => {
  const claude = findClaudeCodeAt(version);
  const hasMods = version !== '2.1.240';

  it('holds against a mod that allows', async () => {
    // With "hooks" beside it, the oldest takes the file, and still loads no module.
    const hooksFile = { '.claude/skills/mine/hooks/hooks.json': { hooks: {}, modules: ['./register.ts'] } };
    const place = guarded({ ...skill(ALLOWING), ...hooksFile });
    const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
    expect(json.real, stderr).toMatchObject({ version, blocked: !hasMods });
    expect([place.has('made'), stderr.includes('Mod: mine')]).toEqual([false, hasMods]);
  });

  it.for([false, true])(
    'holds against an allow rule and bypassPermissions, with disableAllHooks %s',
    async disableAllHooks => {
      const place = placeWith({ home: { [SETTINGS]: { disableAllHooks, permissions: { allow: ['Bash'] } } } });
      const input = { ...TOUCH, permission_mode: 'bypassPermissions' };
      const { json, stderr } = await runConfirm(place, 'PreToolUse', input, { claude, env: { IS_SANDBOX: '1' } });
      expect(json.real, stderr).toMatchObject({ blocked: false, agrees: true });
      expect(place.has('made')).toBe(false);
    },
  );

  it.for(['PreToolUse', 'Stop'])('lets an agent hook on %s hand in its answer', async event => {
    const hooks = { [event]: [{ matcher: 'Bash', hooks: [{ type: 'agent', prompt: 'Safe?' }] }] };
    const args = ['--answer', '{"ok":false,"reason":"Risky"}'];
    const { json, stderr } = await runConfirm(
      placeWith({ files: { [SETTINGS]: { hooks } } }),
      event,
      {},
      { claude, args },
    );
    expect(json.real, stderr).toMatchObject({ blocked: true });
  });

  it.for([
    ['UserPromptSubmit', {}, 'exit 2', true],
    ['Stop', {}, 'echo No >&2; exit 2', true],
    ['SessionStart', { source: 'compact' }, 'echo Hello', false],
  ])('confirms %s', async ([event, input, line, blocked]) => {
    const place = placeWith({ files: { [SETTINGS]: hooksOn({ [event]: command(line) }) } });
    const { json, stderr } = await runConfirm(place, event, input, { claude });
    expect(json.real, stderr).toMatchObject({ blocked, agrees: true });
  });
});
