import { command, settings } from '../../../support/cli.mjs';
import { testRule } from '../../../support/rules';

const ok = command('true');
const groups = [{ hooks: [ok] }];
const clean = JSON.stringify({ hooks: { Stop: groups } }, null, 2);
const on = (event, value) => ({ hooks: { [event]: value } });
const handler = (fields, event = 'Stop') => settings(event, { ...ok, ...fields });
const skill = (text, file = '.claude/skills/s/SKILL.md') => ({ files: { [file]: text } });
const yaml = (more = '', top = '') =>
  `---\n${top}hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n${more}---\nBody\n`;

testRule('repeated-key', {
  fires: {
    'an event': {
      given: clean.replace('"Stop"', `"Stop": ${JSON.stringify([{ hooks: [command('date')] }])},\n"Stop"`),
      at: '"Stop"',
      severity: 'error',
      fixed: 'date',
    },
    'a field': { given: clean.replace('"type"', '"command": "date", "type"'), at: '"command"' },
  },
  quiet: { 'the same key in two objects': settings('Stop', [ok, command('date')]) },
});

testRule('unknown-field', {
  fires: {
    'a slip': { given: handler({ timout: 5 }), at: '"timout"', fixed: '"timeout": 5' },
    'on a group': {
      given: on('PreToolUse', [{ matchers: 'Bash', hooks: [ok] }]),
      at: '"matchers"',
      fixed: '"matcher": "Bash"',
    },
    'at the top': { given: { hook: { Stop: groups } }, at: '"hook"', fixed: true },
    'a myth': { given: handler({ cwd: 'src' }), at: '"cwd"' },
    'another type': { given: settings('Stop', { type: 'prompt', prompt: 'x', async: true }), at: '"async"' },
  },
  quiet: {
    notes: on('Stop', [
      { description: 'x', id: 'y', hooks: [{ ...ok, name: 'n', id: 'i', _comment: 'c', rewakeMessage: 'm' }] },
    ]),
  },
});

testRule('enabled-false', {
  fires: {
    'a handler': { given: handler({ enabled: false }), at: '"enabled"' },
    'a group': { given: on('Stop', [{ disabled: true, hooks: [ok] }]), at: '"disabled"' },
  },
  quiet: { true: handler({ enabled: true }) },
});

testRule('misplaced-field', {
  fires: {
    'an if that is no rule': {
      given: { hooks: { PreToolUse: [{ if: 'env.CI', hooks: [command('true')] }] } },
      at: '"if"',
    },
    'if on a group': {
      given: on('PreToolUse', [{ if: 'Bash(git *)', hooks: [ok] }]),
      at: '"if"',
      fixed: '"true", "if": "Bash(git *)"',
    },
    'matcher on a handler': { given: handler({ matcher: 'Bash' }, 'PreToolUse'), at: '"matcher"', fixed: true },
  },
  quiet: { 'if on a handler': handler({ if: 'Bash' }, 'PreToolUse') },
});

const mcpTool = { type: 'mcp_tool', server: 's', tool: 't' };

testRule('unsupported-handler-type', {
  fires: {
    'a prompt on SessionStart': { given: settings('SessionStart', { type: 'prompt', prompt: 'x' }), at: '"prompt"' },
    'an MCP tool at startup': { given: settings('SessionStart', mcpTool, 'startup'), at: '"mcp_tool"' },
    'an MCP tool on every start': { given: settings('SessionStart', mcpTool), at: '"mcp_tool"', severity: 'warning' },
  },
  quiet: {
    'a prompt on Stop': settings('Stop', { type: 'prompt', prompt: 'x' }),
    'an MCP tool after a compaction': settings('SessionStart', mcpTool, 'compact'),
  },
});

testRule('once-outside-skill', {
  fires: {
    settings: { given: handler({ once: true }), at: '"once"', fixed: true },
    'an agent': { given: skill(yaml('          once: true\n'), '.claude/agents/a.md'), at: 'once', fixed: true },
  },
  quiet: { 'a skill': skill(yaml('          once: true\n')) },
});

testRule('ignored-on-failure', {
  fires: { Stop: { given: handler({ onFailure: 'block' }), at: '"onFailure"' } },
  quiet: { 'a guard': handler({ onFailure: 'block' }, 'PreToolUse') },
});

const http = allowedHttpHookUrls => ({
  ...settings('Stop', { type: 'http', url: 'http://localhost:9/a' }),
  allowedHttpHookUrls,
});
testRule('url-not-allowed', {
  fires: { 'another port': { given: http(['http://localhost/*']), at: '"http://localhost:9/a"' } },
  quiet: { 'any port': http(['http://localhost:*']) },
});
