import { expect, it } from 'vitest';
import { command, settings } from '../../../support/cli.mjs';
import { ENCODINGS } from '../../../support/encodings.mjs';
import { findingsIn, SETTINGS, testRule } from '../../../support/rules';

const ok = command('true');
const groups = [{ hooks: [ok] }];
const clean = JSON.stringify({ hooks: { Stop: groups } }, null, 2);
const on = (event, value) => ({ hooks: { [event]: value } });
const handler = (fields, event = 'Stop') => settings(event, { ...ok, ...fields });
const plugin = hooks => ({ files: { 'p/hooks/hooks.json': hooks } });
const skill = (text, file = '.claude/skills/s/SKILL.md') => ({ files: { [file]: text } });
const yaml = (more = '', top = '') =>
  `---\n${top}hooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: "true"\n${more}---\nBody\n`;

testRule('comment', {
  fires: {
    'a line': {
      given: clean.replace('\n', '\n  // ours\n'),
      at: '// ours',
      message: /whole file, permissions included/,
      fixed: '{ "hooks"',
    },
    'a block': { given: clean.replace('"Stop"', '/* x */ "Stop"'), at: '/* x */', fixed: true },
  },
  quiet: { 'slashes in a string': handler({ command: 'curl http://localhost/ # /* */' }) },
});

testRule('trailing-comma', {
  fires: { 'an object': { given: clean.replace('"true"', '"true",'), at: ',', fixed: true } },
  quiet: { 'a comma in a string': handler({ command: 'echo ,]' }) },
});

testRule('syntax-error', {
  fires: {
    'a missing comma': {
      given: clean.replace('"command",', '"command"'),
      at: '"command"',
      fixed: '"type": "command",',
    },
    'typographic quotes': { given: clean.replace('"true"', '“true”'), at: '“true”', fixed: '"true"' },
    'single quotes': { given: "{'a': 1}", at: "'a'" },
    YAML: { given: skill(yaml('          statusMessage: "$X"/a.sh\n')), at: '/a.sh', message: /none of the hooks/ },
  },
  quiet: {
    'an empty file': '',
    'a colon in a description': skill(yaml('', 'description: Use when: x\n')),
    'broken YAML with no hooks': skill('---\na: [\n---\n'),
  },
});

const running = (line, name, content) => ({ files: { [SETTINGS]: handler({ command: line }), [name]: content } });
const utf16 = ENCODINGS['UTF-16LE'];

testRule('byte-order-mark', {
  fires: {
    'a plugin': { given: plugin(`\uFEFF${clean}`), at: '{', fixed: true },
    'a #! line': { given: running('./a.py', 'a.py', '\uFEFF#!/usr/bin/env python3\n'), at: './a.py', fixed: true },
    'a UTF-16 script': { given: running('sh a.sh', 'a.sh', utf16('exit 2\n')), at: 'a.sh', fixed: true },
  },
  quiet: {
    settings: `\uFEFF${clean}`,
    'a file for python3': running('python3 a.py', 'a.py', '\uFEFF#!/usr/bin/env python3\n'),
    'a file for PowerShell': running('pwsh -File a.ps1', 'a.ps1', utf16('exit 2\n')),
  },
});

testRule('unreadable-file', {
  fires: {
    'a large file': { given: ' '.repeat(5 * 1024 * 1024 + 1), at: '', message: /over 5 MB/ },
    'deep nesting': { given: '['.repeat(201), at: '', message: /200 deep/ },
  },
  quiet: { '200 levels': `{"a":${'['.repeat(199)}${']'.repeat(199)}}` },
});

testRule('invalid-setting', {
  fires: {
    'a quoted number': { given: { cleanupPeriodDays: '7' }, at: '"7"', fixed: ': 7' },
    zero: { given: { cleanupPeriodDays: 0 }, at: '0', message: /from 1 up/ },
    'a quoted boolean': { given: { disableAllHooks: 'false' }, at: '"false"', fixed: ': false' },
    null: { given: { model: null }, at: 'null', fixed: true },
    'a string for a list': { given: { permissions: { allow: 'Bash' } }, at: '"Bash"', fixed: '"allow": [' },
    'a status line': { given: { statusLine: 'x.sh' }, at: '"x.sh"', fixed: '"command": "x.sh"' },
    'a mode': { given: { permissions: { defaultMode: 'accept-edits' } }, at: '"accept-edits"', fixed: 'acceptEdits' },
  },
  quiet: { 'tolerated values': { theme: 7, env: { A: 1 }, permissions: { allow: ['Bash('] }, newSetting: null } },
});

testRule('parked-guard', {
  fires: {
    'another key': { given: { disabledHooks: { PreToolUse: groups } }, at: '"PreToolUse"', message: /whole file/ },
    'a misspelled wrapper': {
      given: { Hooks: { PreToolUse: groups } },
      at: '"PreToolUse"',
      fixed: '"hooks": { "PreToolUse"',
    },
  },
  quiet: { 'another event': { disabledHooks: { Stop: groups } } },
});

testRule('event-outside-hooks', {
  fires: {
    'a guard': {
      given: { ...on('PreToolUse', groups), PreToolUse: [{ matcher: 'Read', hooks: [ok] }] },
      at: '"PreToolUse"',
      message: /whole file/,
      fixed: 'Read',
    },
    'a plugin with no wrapper': {
      given: plugin({ Stop: groups }),
      at: '"Stop"',
      message: /drops this entry/,
      fixed: '"hooks": { "Stop"',
    },
  },
  quiet: { 'inside hooks': clean },
});

testRule('unknown-event', {
  fires: {
    case: { given: on('preToolUse', groups), at: '"preToolUse"', fixed: '"PreToolUse"' },
    'a slip beside the real one': {
      given: { hooks: { Stop: groups, Stpo: [{ hooks: [command('date')] }] } },
      at: '"Stpo"',
      fixed: 'date',
    },
    'a slip above an invalid handler': {
      given: settings('PreTooluse', command('true', { timeout: '5' })),
      at: '"PreTooluse"',
      message: /ignore the whole file: "timeout" must be/,
      fixed: '"PreToolUse"',
    },
    'a myth': { given: on('PreCommit', groups), at: '"PreCommit"' },
    'a second wrapper': {
      given: { files: { '.claude-plugin/plugin.json': { name: 'p', hooks: { hooks: { Stop: groups } } } } },
      at: '"hooks"',
      fixed: true,
    },
  },
  quiet: {
    'a newer event': on('PreDeploy', groups),
    'a note': { hooks: { _comment: 'x' } },
    'one set aside': on('_Stop', groups),
  },
});

it('offers the real name of an event, with a warning, above a handler that it cannot correct', () => {
  const [{ message, fix }] = findingsIn(settings('PreTooluse', { type: 'command' }));
  expect(message).toContain('ignore the whole file: "command" is missing.');
  expect(fix).toMatchObject({ title: 'Change to "PreToolUse" (an entry stays invalid)', safe: false });
});

testRule('invalid-structure', {
  fires: {
    'a group with no list': {
      given: on('Stop', { hooks: [ok] }),
      at: '"Stop"',
      message: /drops this entry/,
      fixed: '"Stop": [',
    },
    'a list as matcher': {
      given: settings('PreToolUse', ok, ['Edit', 'Write']),
      at: '"matcher"',
      message: /whole file/,
      fixed: '"Edit|Write"',
    },
    'a bare command': { given: settings('Stop', 'make test'), at: '"make test"', fixed: '"command": "make test"' },
    'a misspelled list': { given: on('Stop', [{ hook: [ok] }]), at: '"hook"', fixed: true },
  },
  quiet: { 'empty lists': { hooks: { PreToolUse: [{ hooks: [] }], Stop: null } } },
});

testRule('handler-without-group', {
  fires: {
    'a flat entry': {
      given: on('PreToolUse', [{ matcher: 'Bash', command: 'true' }]),
      at: '"matcher"',
      fixed: '"matcher": "Bash", "hooks": [',
    },
  },
  quiet: { 'a group': clean },
});

testRule('invalid-handler', {
  fires: {
    'a quoted timeout': {
      given: handler({ timeout: '30' }, 'PreToolUse'),
      at: '"30"',
      message: /whole file/,
      fixed: '"timeout": 30',
    },
    'no type': {
      given: settings('Stop', { command: 'true' }),
      at: '"command"',
      message: /drops this entry/,
      fixed: '"type": "command"',
    },
    'an unknown type': { given: handler({ type: 'shell' }), at: '"shell"', fixed: '"type": "command"' },
    'a misspelled command': {
      given: settings('Stop', { type: 'command', comand: 'true' }),
      at: '"type"',
      fixed: '"command": "true"',
    },
    'a URL with no scheme': { given: settings('Stop', { type: 'http', url: '/hook' }), at: '"/hook"' },
    'yes in YAML': { given: skill(yaml('          once: yes\n')), at: 'yes', fixed: 'once: true' },
  },
  quiet: { 'a newer field': handler({ shiny: 1, timeout: 0.5 }) },
});

testRule('duplicate-hook', {
  fires: {
    'two files': {
      given: { files: { [SETTINGS]: clean, '.claude/settings.local.json': clean } },
      at: '"type"',
      message: /line 6 of the Project file/,
    },
  },
  quiet: {
    'two matchers': on('PreToolUse', [
      { matcher: 'Edit', hooks: [ok] },
      { matcher: 'Write', hooks: [ok] },
    ]),
    "a plugin's copy": { files: { [SETTINGS]: clean, 'p/hooks/hooks.json': clean } },
  },
});

testRule('hooks-disabled', {
  fires: {
    'the switch': {
      given: { disableAllHooks: true, ...on('Stop', groups) },
      at: '"disableAllHooks"',
      message: /1 hook,/,
    },
  },
  quiet: {
    'switched back on': {
      home: { [SETTINGS]: { disableAllHooks: true } },
      files: { [SETTINGS]: clean, '.claude/settings.local.json': { disableAllHooks: false } },
    },
  },
});

it('reports hooks that another file switches off, in both files', () => {
  const findings = findingsIn({ home: { [SETTINGS]: { disableAllHooks: true } }, files: { [SETTINGS]: clean } });
  expect(findings.map(({ message }) => message)).toEqual([
    expect.stringContaining('switches off 1 hook'),
    expect.stringContaining('in the user settings'),
  ]);
});

testRule('unread-file', {
  fires: { 'hooks.json': { given: { files: { '.claude/hooks.json': clean } }, at: '"hooks"' } },
  quiet: {
    "a script's own settings": { files: { '.claude/hooks/hooks.json': { verbose: 'very' } } },
    "a file that a plugin's manifest names": {
      files: {
        '.claude-plugin/plugin.json': { name: 'p', hooks: './.claude/hooks/hooks.json' },
        '.claude/hooks/hooks.json': clean,
      },
    },
  },
});

testRule('frontmatter-fence', {
  fires: {
    'a blank first line': { given: skill(`\n${yaml()}`), at: '---', fixed: true },
    'dashes in a description': { given: skill(yaml('', 'description: a --- b\n')), at: '---' },
  },
  quiet: {
    'dashes after the hooks': skill(yaml('description: a --- b\n')),
    'an example in the body': skill(`---\nname: s\n---\n${yaml()}`),
  },
});

const switchedOff = event => ({ files: { '.claude/hookwright/off.json': { version: 1, ...on(event, groups) } } });
testRule('guard-switched-off', {
  fires: { 'a guard': { given: switchedOff('PreToolUse'), at: '"type"', message: /for everyone/ } },
  quiet: { 'a formatter': switchedOff('PostToolUse') },
});
