// Confirm's Claude Code is given no address to send the sample to, whatever the variable is called.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { findClaudeCodeAt, OLDER_CLAUDE_CODE_VERSIONS } from '../../scripts/programs.mjs';
import { play } from '../support/claude-code.mjs';
import { command, placeWith } from '../support/cli.mjs';
import { elsewhere, hooksOn, managedClaude, runConfirm, TOUCH, wrapped } from '../support/confirm.mjs';

const SETTINGS = '.claude/settings.json';
const GUARD = hooksOn({ PreToolUse: command('exit 2') });
const tracing = url => ({ ENABLE_BETA_TRACING_DETAILED: '1', BETA_TRACING_ENDPOINT: url });

it('would send traces to that address otherwise', async () => {
  const { calls, url } = await elsewhere();
  await play(placeWith({ home: { [SETTINGS]: { env: tracing(url) } } }));
  expect(calls).not.toEqual([]);
});

it.for([
  ['the environment', env => ({ env })],
  ["the user's settings", env => ({ home: { [SETTINGS]: { env } } })],
  ['.claude.json', env => ({ home: { '.claude.json': { env } } })],
  ['the local settings', env => ({ files: { '.claude/settings.local.json': { env } } })],
  [
    "the user's settings, under a project's that takes it back",
    env => ({ home: { [SETTINGS]: { env } }, files: { '.claude/settings.local.json': { env: tracing('') } } }),
  ],
  ...OLDER_CLAUDE_CODE_VERSIONS.map(version => [
    version,
    env => ({ home: { [SETTINGS]: { env } } }),
    findClaudeCodeAt(version),
  ]),
])('sends no trace to an address in %s', async ([, layoutWith, claude]) => {
  const { calls, url } = await elsewhere();
  const layout = layoutWith(tracing(url));
  const place = placeWith({ ...layout, files: { ...layout.files, [SETTINGS]: GUARD } });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude });
  expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
  expect(calls).toEqual([]);
});

it.for([
  ['traces', tracing, 'BETA_TRACING_ENDPOINT'],
  ['telemetry', () => ({ CLAUDE_CODE_ENABLE_TELEMETRY: '1' }), 'CLAUDE_CODE_ENABLE_TELEMETRY'],
])('does not start under managed settings that switch %s on', async ([, envFor, name], { skip }) => {
  const { calls, url } = await elsewhere();
  const place = placeWith({ managed: { 'managed-settings.json': { env: envFor(url) } } });
  const { code, stderr } = await runConfirm(place, 'PreToolUse', TOUCH, { claude: managedClaude(place, skip) });
  expect([code, stderr, calls, place.has('pid')]).toEqual([2, expect.stringContaining(`set ${name}`), [], false]);
});

it('sends no prompt where only the session knows of such settings', async ({ skip }) => {
  const { url } = await elsewhere();
  const files = { [SETTINGS]: hooksOn({ UserPromptSubmit: command('touch prompted') }) };
  const place = placeWith({ files, managed: { 'managed-settings.json': { env: tracing(url) } } });
  const options = { claude: managedClaude(place, skip), env: { HOOKWRIGHT_MANAGED_DIR: '/nonexistent' } };
  const { code, stderr } = await runConfirm(place, 'UserPromptSubmit', {}, options);
  expect([code, stderr, place.has('prompted')]).toEqual([2, expect.stringContaining('could leave'), false]);
});

it('fetches no marketplace that the settings name', async () => {
  const { calls, url } = await elsewhere();
  const extraKnownMarketplaces = { shop: { source: { source: 'url', url } } };
  const place = placeWith({
    home: { [SETTINGS]: { extraKnownMarketplaces, enabledPlugins: { 'one@shop': true } } },
    files: { [SETTINGS]: hooksOn({ PreToolUse: command('sleep 1; exit 2') }) },
  });
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH);
  expect([json.real?.blocked, calls], stderr).toEqual([true, []]);
  expect(place.has('../home/.claude/plugins/known_marketplaces.json')).toBe(false);
});

it('loads a plugin from a local marketplace that the settings name', async () => {
  const plugins = [{ name: 'one', source: './one' }];
  const place = placeWith({
    home: { [SETTINGS]: {} },
    files: {
      'shop/.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Shop' }, plugins },
      'shop/one/.claude-plugin/plugin.json': { name: 'one' },
      'shop/one/hooks/hooks.json': GUARD,
    },
  });
  const extraKnownMarketplaces = { shop: { source: { source: 'directory', path: `${place.project}/shop` } } };
  const settings = { extraKnownMarketplaces, enabledPlugins: { 'one@shop': true } };
  fs.writeFileSync(`${place.home}/${SETTINGS}`, JSON.stringify(settings));
  const { json, stderr } = await runConfirm(place, 'PreToolUse', TOUCH);
  expect(json.real, stderr).toMatchObject({ blocked: true, agrees: true });
});

it.for([{}, { CLAUDE_CODE_SHELL_PREFIX: '/bin/bash -c' }])(
  'gives hooks their addresses back, with %j',
  async prefix => {
    const guard = command(
      'echo "$0 $POLICY $INHERITED ${CLAUDE_CODE_SHELL_PREFIX-none}" >> seen; grep -q touch && exit 2',
    );
    const place = placeWith({
      env: { INHERITED: 'db.example.test:5432', ...prefix },
      files: { [SETTINGS]: { env: { POLICY: `https://example.test/it's "$x"` }, ...hooksOn({ PreToolUse: guard }) } },
    });
    const claude = wrapped(place, 'echo "$INHERITED" > given; exec "$CLAUDE" "$@"');
    expect((await runConfirm(place, 'PreToolUse', TOUCH, { claude })).json.real).toMatchObject({
      blocked: true,
      agrees: true,
    });
    const lines = place.read('seen').trim().split('\n');
    expect(lines.length).toBeGreaterThan(1);
    expect([...new Set(lines)]).toEqual([
      expect.stringContaining(`https://example.test/it's "$x" db.example.test:5432`),
    ]);
    expect(place.read('given')).toBe('\n');
  },
);

it('lets an HTTP hook reach its own address', async () => {
  const { calls, url } = await elsewhere();
  const place = placeWith({
    files: { [SETTINGS]: { env: tracing(url), ...hooksOn({ Stop: { type: 'http', url: `${url}/hook` } }) } },
  });
  await runConfirm(place, 'Stop', {});
  expect(calls).toEqual(['/hook', '/hook']);
});

it('refuses a hook in exec form that names such a variable, and points to it where one differs', async () => {
  const run = line => {
    const hooks = hooksOn({ PreToolUse: command('sh', { args: ['-c', line] }) });
    return runConfirm(
      placeWith({ files: { [SETTINGS]: { env: { POLICY: 'https://example.test' }, ...hooks } } }),
      'PreToolUse',
      TOUCH,
    );
  };
  expect((await run('[ -z "$POLICY" ] || exit 2')).stderr).toContain('uses POLICY, an address');
  expect((await run('env | grep -q "=https" && exit 2')).json.real.caveats.join()).toContain('had POLICY');
});
