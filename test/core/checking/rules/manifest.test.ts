import { expect, it } from 'vitest';
import { findingsIn, testRule } from '../../../support/rules';

const hooks = { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'exit 2' }] }] } };
const MANIFEST = '.claude-plugin/plugin.json';
const written = manifest => ({
  files: {
    [MANIFEST]: typeof manifest === 'string' ? manifest : { name: 'a', ...manifest },
    'hooks/hooks.json': hooks,
  },
});
const enabled = (name, manifest) => ({
  [`.claude/skills/${name}/${MANIFEST}`]: { name, ...manifest },
  [`.claude/skills/${name}/hooks/hooks.json`]: hooks,
});

testRule('invalid-setting', {
  fires: {
    'a numeric version': { given: written('{ "name": "a", "version": 1.10 }'), at: '1.10', fixed: '"1.10"' },
    'a folder of agents': {
      given: written({ agents: './agents/' }),
      at: '"./agents/"',
      message: /list each agent.*does not load this plugin/,
    },
    'a path without ./': { given: written({ skills: ['skills/a'] }), at: '"skills/a"', fixed: '"./skills/a"' },
    'a path from the root': {
      given: written({ mcpServers: '${CLAUDE_PLUGIN_ROOT}/.mcp.json' }),
      at: '"${CLAUDE_PLUGIN_ROOT}/.mcp.json"',
      fixed: '"./.mcp.json"',
    },
    'an absolute path': { given: written({ commands: '/commands' }), at: '"/commands"' },
    'a server without a type': {
      given: written({ mcpServers: { a: { url: 'https://a.invalid/' } } }),
      at: '"a"',
      message: /"mcpServers.a.type" is missing/,
    },
    'an unknown key of a channel': {
      given: written({ channels: [{ server: 'a', label: 'A' }] }),
      at: '"A"',
      message: /"channels\[0\].label" is not a key/,
    },
    'hooks outside the plugin': { given: written({ hooks: './../a.json' }), at: '"./../a.json"', message: /entry/ },
    'a nested setting': {
      given: { sandbox: { filesystem: { allowWrite: '/tmp' } } },
      at: '"/tmp"',
      fixed: '"allowWrite": [',
    },
  },
  quiet: { 'what a manifest may get wrong': written({ author: 'Ann', repository: {}, agents: './missing.md' }) },
});

testRule('missing-dependency', {
  fires: {
    'a plugin that is not there': { given: { home: enabled('a', { dependencies: ['b'] }) }, at: '"b"' },
    'a plugin that does not load': {
      given: { home: { ...enabled('a', { dependencies: ['b'] }), ...enabled('b', { version: 1 }) } },
      at: '"b"',
    },
  },
  quiet: {
    'one that loads': { home: { ...enabled('a', { dependencies: ['b'] }), ...enabled('b') } },
    'a plugin that is being written': written({ dependencies: ['b'] }),
  },
});

it("says that the hooks of a refused plugin's skill never run", () => {
  const skill = `---\nhooks: ${JSON.stringify(hooks.hooks)}\n---\n`;
  const findings = findingsIn({ files: { ...written({ version: 1 }).files, 'skills/a/SKILL.md': skill } });
  expect(findings.filter(({ file }) => file.endsWith('SKILL.md')).map(({ rule }) => rule)).toEqual(['unread-file']);
});

it('names the plugin whose manifest is refused', () => {
  expect(JSON.stringify(findingsIn(written({ version: 1 })))).toContain('ignores the plugin.json of \\"a\\"');
});
