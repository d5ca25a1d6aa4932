import { expect, it } from 'vitest';
import { command, hookwright, placeWith, settings } from '../support/cli.mjs';

const NAME = 'a\n::error::forged\r\n  ::error::forged ##[error]forged\u2028::error::\u009b';
const PRINTS = String.raw`printf 'a\n::error::forged\n##[error]forged\n' >&2; exit 2`;
const hooks = settings('PreToolUse', command('true'), 'bash').hooks;

const project = () =>
  placeWith({
    files: {
      [`.claude/skills/${NAME}/SKILL.md`]: `---\nhooks: ${JSON.stringify(hooks)}\n---\n`,
      '.claude/settings.json': settings('PreToolUse', command(PRINTS), 'Bash'),
      '.claude/hookwright/cases/a.json': {
        version: 1,
        cases: [{ name: NAME, event: 'PreToolUse', input: { tool_name: 'Bash' }, expect: { blocked: false } }],
      },
    },
  });

/** The lines that GitHub's runner takes for commands. */
const commandsIn = text => text.split(/[\r\n\u2028]/).filter(line => /^\s*::|##\[/.test(line));

it.for([
  'check',
  'check --fix',
  'check --json',
  'check --format sarif',
  'list',
  'run PreToolUse',
  'test',
  'test --format junit',
  `check ${NAME.split(' ')[0]}`,
])('%j prints no command for a CI service, and no control character', async line => {
  const { stdout, stderr } = await hookwright(project(), line.split(' '));
  expect(stdout + stderr).toContain('forged');
  expect(commandsIn(stdout + stderr)).toEqual([]);
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

it('prints one annotation and one line for a finding', async () => {
  const { stdout } = await hookwright(project(), ['check', '--format', 'github']);
  expect(commandsIn(stdout)).toEqual([expect.stringMatching(/^::error file=.*title=matcher-case::/)]);
  expect(stdout.trimEnd().split('\n')).toHaveLength(3);
});

it('keeps the text for programs that read JSON or XML', async () => {
  const place = project();
  expect((await hookwright(place, ['check', '--json'])).json.findings[0].file).toContain(NAME);
  const { stdout } = await hookwright(place, ['test', '--format', 'junit']);
  expect(stdout).toContain('name="a⏎::error::forged⏎  ::error::forged ##&#91;error]');
});
