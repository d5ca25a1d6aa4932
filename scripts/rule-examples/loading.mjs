import { CONFIG, file, group, handler, hooksOn, IN_PLUGIN, PLUGIN_HOOKS, run, SETTINGS } from './forms.mjs';

const NOTIFY = run('notify');
const HOOKS = `"hooks": [${NOTIFY}]`;
const ON_STOP = hooksOn('Stop', `{ ${HOOKS} }`);
const GUARD = `"PreToolUse": [{ "hooks": [${run('guard')}] }]`;
const OFF = `{ "version": 1, "hooks": { ${GUARD} } }`;
const NO_HOOKS = '{ "hooks": {} }';
const notify = fields => `{ "type": "command", "command": "notify", ${fields} }`;
const skill = description => `---
description: ${description}
hooks:
  Stop:
    - hooks: [{ type: command, command: notify }]
---`;
const allowing = pattern =>
  `{\n  "allowedHttpHookUrls": ["${pattern}"],\n  "hooks": { "Stop": [{ "hooks": [{ "type": "http", "url": "http://localhost:8080/done" }] }] }\n}`;
const needsBase = (note, others) => {
  const text = '{ "name": "my-plugin", "dependencies": ["base"] }';
  const home = { '.claude/skills/my-plugin/.claude-plugin/plugin.json': text, ...others };
  return { text, note, home, path: 'shown.json' };
};
const cases = field => `{ "version": 1, "cases": [{ "name": "rm", "event": "PreToolUse", "${field}": ["rm -rf /"] }] }`;

export default {
  'byte-order-mark': file(
    PLUGIN_HOOKS,
    { text: ON_STOP, note: 'saved as UTF-8 with BOM', saved: text => `\uFEFF${text}` },
    { text: ON_STOP, note: 'saved as UTF-8' },
    { files: IN_PLUGIN },
  ),
  comment: file(SETTINGS, `// Hooks for the whole team\n${NO_HOOKS}`, NO_HOOKS),
  'duplicate-hook': handler('Stop', `${NOTIFY},\n${NOTIFY}`, NOTIFY),
  'enabled-false': handler('Stop', `${run('log')},\n${notify('"enabled": false')}`, run('log')),
  'event-outside-hooks': file(SETTINGS, `{ "Stop": [{ ${HOOKS} }] }`, ON_STOP),
  'frontmatter-fence': file('.claude/skills/ship/SKILL.md', skill('Build --- then ship'), skill('Build, then ship')),
  'guard-switched-off': file('.claude/hookwright/off.json', OFF, {
    text: `{ "hooks": { ${GUARD} } }`,
    note: `switched on, and so back in \`${SETTINGS}\``,
    path: SETTINGS,
  }),
  'handler-without-group': group('Stop', NOTIFY, `{ ${HOOKS} }`),
  'hooks-disabled': file(SETTINGS, ON_STOP.replace('{', '{ "disableAllHooks": true,'), ON_STOP),
  'ignored-on-failure': handler(
    'PreToolUse',
    '{ "type": "command", "command": "guard", "onFailure": "block", "async": true }',
    '{ "type": "command", "command": "guard", "onFailure": "block" }',
  ),
  'invalid-handler': handler('Stop', notify('"timeout": "30"'), notify('"timeout": 30')),
  'invalid-setting': file(
    SETTINGS,
    ON_STOP.replace('{', '{ "cleanupPeriodDays": "7",'),
    ON_STOP.replace('{', '{ "cleanupPeriodDays": 7,'),
  ),
  'invalid-structure': group(
    'PostToolUse',
    `{ "matcher": ["Edit", "Write"], ${HOOKS} }`,
    `{ "matcher": "Edit|Write", ${HOOKS} }`,
  ),
  'misplaced-field': group('Stop', `{ "timeout": 30, ${HOOKS} }`, `{ "hooks": [${notify('"timeout": 30')}] }`),
  'missing-dependency': {
    ...file(
      'plugin.json',
      needsBase('with no plugin called `base`'),
      needsBase('with `base` installed and enabled', {
        '.claude/skills/base/.claude-plugin/plugin.json': '{ "name": "base" }',
      }),
    ),
    where: "in an enabled plugin's `plugin.json`",
  },
  'once-outside-skill': handler('Stop', notify('"once": true'), NOTIFY),
  'parked-guard': file(SETTINGS, `{ "disabledHooks": { ${GUARD} } }`, `{ "hooks": { ${GUARD} } }`),
  'repeated-key': group(
    'PostToolUse',
    `{ "matcher": "Edit", "matcher": "Write", ${HOOKS} }`,
    `{ "matcher": "Edit|Write", ${HOOKS} }`,
  ),
  'syntax-error': handler('Stop', '{ "type": "command" "command": "notify" }', NOTIFY),
  'trailing-comma': handler('Stop', '{ "type": "command", "command": "notify", }', NOTIFY),
  'unknown-event': file(SETTINGS, ON_STOP.replace('Stop', 'stop'), ON_STOP),
  'unknown-field': handler('Stop', notify('"timout": 30'), notify('"timeout": 30')),
  'unloaded-module': file(PLUGIN_HOOKS, '{ "modules": ["./register"] }', '{ "modules": ["./register.ts"] }', {
    files: { ...IN_PLUGIN, 'my-plugin/hooks/register.ts': 'export function register() {}' },
  }),
  'unread-file': file('.claude/hooks.json', ON_STOP, { text: ON_STOP, note: `in \`${SETTINGS}\``, path: SETTINGS }),
  'unreadable-file': file(
    SETTINGS,
    { text: ON_STOP, note: 'saved as UTF-16 with no byte order mark', saved: text => Buffer.from(text, 'utf16le') },
    { text: ON_STOP, note: 'saved as UTF-8' },
  ),
  'unsupported-handler-type': handler(
    'SessionStart',
    '{ "type": "prompt", "prompt": "Use pnpm, not npm." }',
    run('echo Use pnpm, not npm.'),
  ),
  'url-not-allowed': file(SETTINGS, allowing('http://localhost/*'), allowing('http://localhost:8080/*')),
  'hookwright-config': file(CONFIG, '{ "rules": { "retired-tool": false } }', '{ "rules": { "retired-tool": "off" } }'),
  'hookwright-cases': file('.claude/hookwright/cases/guard.json', cases('blok'), cases('block')),
};
