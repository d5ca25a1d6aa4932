import { describe, expect, it } from 'vitest';
import { PROJECT_CONFIG } from '../../../../src/core/configuration/project-config';
import { LANGUAGES, starterCommand, starterScript } from '../../../../src/core/editing/sidebar/starters';
import { eventNamed, EVENTS } from '../../../../src/core/spec/events';
import { PLATFORMS } from '../../../../src/core/spec/platforms';
import { placeWith, settings } from '../../../support/cli.mjs';
import { skipIfUnequipped } from '../../../support/conformance.mjs';
import { checkPlace } from '../../../support/rules';
import { runInProcess } from '../../../support/run-in-process.mjs';

// The one in PowerShell is run in test/windows.
const HERE = Object.entries(LANGUAGES).filter(([language]) => language !== 'powershell');

describe.for(HERE)('a starter in %s', ([language, extension]) => {
  function install(event, matcher, skip) {
    skipIfUnequipped({ needs: { shell: ['jq'], python: ['python3'] }[language] }, skip);
    const script = `.claude/hooks/s.${extension}`;
    const start = starterCommand(language, { variable: 'CLAUDE_PROJECT_DIR', path: script }, PLATFORMS);
    const hooks = settings(event.name, { type: 'command', ...start }, matcher || undefined);
    const files = {
      '.claude/settings.json': hooks,
      [script]: starterScript(event, matcher, language),
      'src/a': '',
      [PROJECT_CONFIG]: { platforms: PLATFORMS },
    };
    return placeWith({ dir: 'my shop', files, executable: [script] });
  }
  const run = (place, event, input) =>
    runInProcess(place, [event, '--input', '-'], JSON.stringify({ cwd: 'src', ...input }));

  it('has no findings on any event', ({ skip }) => {
    expect(
      EVENTS.flatMap(event =>
        checkPlace(install(event, event.matcher?.watches ? '.env' : '', skip)).findings.map(
          ({ message }) => `${event.name}: ${message}`,
        ),
      ),
    ).toEqual([]);
  });

  it.for([
    ['PreToolUse', 'Bash', { tool_input: { command: 'git push --force' } }, {}],
    [
      'PermissionRequest',
      'Edit|Write',
      { tool_name: 'Write', tool_input: { file_path: '/a/.env' } },
      { tool_name: 'Write' },
    ],
    ['UserPromptSubmit', '', { prompt: 'my password' }, {}],
    ['Stop', '', { last_assistant_message: 'TODO' }, { last_assistant_message: 'TODO', stop_hook_active: true }],
  ])('blocks on %s, and only when it should', async ([name, matcher, refused, passed], { skip }) => {
    const place = install(eventNamed(name), matcher, skip);
    expect((await run(place, name, refused)).verdict.kind).toBe('blocked');
    expect((await run(place, name, passed)).verdict.kind).toBe('passed');
  });

  it.for([
    ['SessionStart', 'feedback'],
    ['Notification', 'passed'],
  ])('runs on %s', async ([name, kind], { skip }) => {
    expect((await run(install(eventNamed(name), '', skip), name, {})).verdict.kind).toBe(kind);
  });
});
