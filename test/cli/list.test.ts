import { describe, expect, it } from 'vitest';
import { hookListing } from '../../src/cli/list';
import { thisMachine } from '../../src/node/machine';
import { listings } from '../fixtures/recorded/listings.json';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const stop = word => settings('Stop', command(word));
const frontmatter = word =>
  `---\nname: x\nhooks:\n  Stop:\n    - hooks:\n        - {type: command, command: ${word}}\n---\n`;
const list = async (place, options?) => (await hookwright(place, ['list', '--json'], options)).json.hooks;

describe('loads as many handlers as Claude Code lists', () => {
  it.for(listings)('$name', listing => {
    const place = placeWith(listing);
    const { hooks } = hookListing(place.project, thisMachine(place.env));
    expect(hooks.filter(hook => hook.loaded)).toHaveLength(listing.loaded);
  });
});

it('finds hooks wherever they live', async () => {
  const place = placeWith({
    dir: 'my café',
    managed: { 'managed-settings.json': stop('managed'), 'managed-settings.d/10-a.json': stop('drop-in') },
    home: { '.claude/settings.json': stop('user'), '.claude/skills/u/SKILL.md': frontmatter('user-skill') },
    files: {
      '.claude/settings.json': stop('project'),
      '.claude/settings.local.json': stop('local'),
      '.claude/hooks.json': stop('never-read'),
      '.claude/agents/team/a.md': frontmatter('agent'),
      '.claude/commands/c.md': frontmatter('slash-command'),
      'plugins/p/.claude-plugin/plugin.json': { name: 'p', hooks: [stop('manifest').hooks, './more.json'] },
      '.claude-plugin/plugin.json': { name: 'top', ...stop('top-manifest') },
      'plugins/p/more.json': stop('named-file'),
      'plugins/p/hooks/hooks.json': stop('plugin'),
      'plugins/p/agents/a.md': frontmatter('plugin-agent'),
      'node_modules/q/hooks/hooks.json': stop('dependency'),
    },
  });
  const rows = (await list(place)).map(hook => `${hook.command} ${hook.scope} ${hook.event} ${hook.loaded}`);
  expect(rows.sort()).toEqual([
    'agent agent SubagentStop true',
    'drop-in managed Stop true',
    'local local Stop true',
    'managed managed Stop true',
    'manifest plugin Stop true',
    'named-file plugin Stop true',
    'never-read project Stop false',
    'plugin plugin Stop true',
    'plugin-agent agent SubagentStop false',
    'project project Stop true',
    'slash-command skill Stop true',
    'top-manifest plugin Stop true',
    'user user Stop true',
    'user-skill skill Stop true',
  ]);
});

it('honours CLAUDE_CONFIG_DIR', async () => {
  const place = placeWith({ home: { '.claude/settings.json': stop('usual'), 'other/settings.json': stop('moved') } });
  const hooks = await list(place, { env: { CLAUDE_CONFIG_DIR: `${place.home}/other` } });
  expect(hooks).toMatchObject([{ command: 'moved', scope: 'user', line: 6, matcher: '', type: 'command' }]);
});

it.for([
  [{ allowManagedHooksOnly: true }, {}, ['managed']],
  [{}, { disableAllHooks: true }, ['managed']],
  [{ disableAllHooks: true }, { disableAllHooks: false }, []],
  [{}, { allowManagedHooksOnly: true }, ['project', 'managed']],
])('with managed %j and project %j, runs %j', async ([managed, project, running]) => {
  const place = placeWith({
    managed: { 'managed-settings.json': { ...stop('managed'), ...managed } },
    files: { '.claude/settings.json': { ...stop('project'), ...project } },
  });
  expect((await list(place)).filter(hook => !hook.why).map(hook => hook.command)).toEqual(running);
});

it('masks header values', async () => {
  const handler = { type: 'http', url: 'http://127.0.0.1:1/', headers: { Authorization: 'Bearer s3cret' } };
  const place = placeWith({ files: { '.claude/settings.json': settings('Stop', handler) } });
  expect((await list(place))[0].handler.headers).toEqual({ Authorization: '••••••' });
});

it('shows the whole of a long command', async () => {
  const long = `echo ${'and so on '.repeat(30)}|| true`;
  const place = placeWith({ files: { '.claude/settings.json': stop(long) } });
  expect((await hookwright(place, ['list'])).stdout).toContain(long);
});
