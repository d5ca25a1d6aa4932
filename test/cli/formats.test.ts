// The shapes held here are valid by OASIS's schema of SARIF 2.1.0 and by junit-10.xsd of Jenkins's xUnit plugin.
import { describe, expect, it } from 'vitest';
import { version } from '../../package.json';
import { annotation } from '../../src/cli/formats/format';
import { sarifLog } from '../../src/cli/formats/sarif';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const MISTAKEN = {
  '.git/HEAD': '',
  'my app, v2/.claude/settings.json': settings('PreToolUse', command('true'), 'bash'),
};
const check = format => hookwright(placeWith({ files: MISTAKEN }), ['check', '-C', 'my app, v2', '--format', format]);
const HINT = {
  rule: 'r',
  severity: 'hint',
  file: '/elsewhere/a b',
  start: { line: 1, column: 2 },
  end: { line: 3, column: 4 },
  message: '100% ${X}\r\n::error::no',
};

it('annotates findings for GitHub, by their paths in the repository', async () => {
  const { code, stdout } = await check('github');
  expect(stdout.split('\n')[0]).toMatch(
    /^::error file=my app%2C v2\/\.claude\/settings\.json,line=5,endLine=5,col=\d+,endColumn=\d+,title=matcher-case::"bash"/,
  );
  expect(code).toBe(1);
  expect(annotation(HINT, 'a:b')).toBe('::notice file=a%3Ab,line=1,endLine=3,title=r::100%25 ${X}%0D%0A::error::no');
});

it('prints a SARIF log', async () => {
  const { code, stdout } = await check('sarif');
  const text = expect.any(String);
  const rule = {
    id: 'matcher-case',
    shortDescription: { text },
    fullDescription: { text },
    help: { text, markdown: text },
    defaultConfiguration: { level: 'error' },
  };
  const physicalLocation = {
    artifactLocation: { uri: 'my%20app%2C%20v2/.claude/settings.json' },
    region: { startLine: 5, startColumn: expect.any(Number), endLine: 5, endColumn: expect.any(Number) },
  };
  expect(JSON.parse(stdout)).toEqual({
    $schema: text,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Hookwright', version, rules: [rule] } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications: [] }],
        columnKind: 'utf16CodeUnits',
        results: [
          { ruleId: rule.id, ruleIndex: 0, level: 'error', message: { text }, locations: [{ physicalLocation }] },
        ],
      },
    ],
  });
  expect(code).toBe(1);

  expect(sarifLog([HINT], ['Not read'], path => path).runs[0]).toMatchObject({
    invocations: [{ toolExecutionNotifications: [{ level: 'note', message: { text: 'Not read' } }] }],
    results: [
      {
        level: 'note',
        message: { text: expect.stringContaining('${{X}}') },
        locations: [{ physicalLocation: { artifactLocation: { uri: 'file:///elsewhere/a%20b' } } }],
      },
    ],
  });
});

const one = (name, blocked, more) => ({ name, event: 'PreToolUse', expect: { blocked }, ...more });
const CASES = {
  '.claude/settings.json': settings('PreToolUse', command('true')),
  '.claude/hookwright/cases/a.json': {
    version: 1,
    cases: [one('true', false), one('<"a" & \u001b[2J>', true), one('gap', true, { knownGap: true })],
  },
};

it('prints a JUnit report, whatever the names hold', async () => {
  const { code, stdout } = await hookwright(placeWith({ files: CASES }), ['test', '--format', 'junit']);
  const file = '.claude/hookwright/cases/a.json';
  const outline = stdout.replace(/ (time|message)="[^"]+"/g, ' $1').replace(/(<failure message>)[^<]+/, '$1…');
  expect(outline).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Hookwright" tests="3" failures="1" errors="0" time>
  <testsuite name="${file}" file="${file}" tests="3" failures="1" errors="0" time skipped="1">
    <testcase name="true" classname="${file}" time/>
    <testcase name="&lt;&quot;a&quot; &amp; \uFFFD[2J&gt;" classname="${file}" time>
      <failure message>…</failure>
    </testcase>
    <testcase name="gap" classname="${file}" time>
      <skipped message/>
    </testcase>
  </testsuite>
</testsuites>
`);
  expect(code).toBe(1);
});

it.each([
  [['check', '--format', 'junit'], 'use text, json, github or sarif'],
  [['test', '--format', 'junit', '--json'], 'Choose between'],
])('refuses %j', async (args, message) => {
  expect(await hookwright(placeWith({}), args)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});

describe('on a terminal', () => {
  function test(env) {
    const place = placeWith({ files: { ...CASES, 'tty.cjs': 'process.stdout.isTTY = process.stderr.isTTY = true' } });
    return hookwright(place, ['test', '--verbose'], {
      env: { NODE_OPTIONS: `--require ${place.project}/tty.cjs`, ...env },
    });
  }

  it('shows colour and progress, and still no control character from a file', async () => {
    const { stdout, stderr } = await test();
    expect(stdout).toContain('\x1b[32mok\x1b[39m  true');
    expect(stderr).toContain('\r\x1b[KRunning 3 of 3: gap\r\x1b[K');
    expect(stdout + stderr).not.toContain('\x1b[2J');
  });

  it('honours NO_COLOR', async () => {
    expect((await test({ NO_COLOR: '1' })).stdout).not.toContain('\x1b');
  });
});
