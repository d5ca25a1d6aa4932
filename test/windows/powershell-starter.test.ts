// What New script writes for PowerShell, in real PowerShell 7.
import path from 'node:path';
import { expect, it } from 'vitest';
import { findPowerShell } from '../../scripts/programs.mjs';
import { PROJECT_CONFIG } from '../../src/core/configuration/project-config';
import { starterCommand, starterScript } from '../../src/core/editing/sidebar/starters';
import { eventNamed } from '../../src/core/spec/events';
import { PLATFORMS } from '../../src/core/spec/platforms';
import { placeWith, settings } from '../support/cli.mjs';
import { checkPlace } from '../support/rules';
import { runInProcess } from '../support/run-in-process.mjs';

const SCRIPT = '.claude/hooks/s.ps1';

function install(event, matcher = '') {
  const start = starterCommand('powershell', { variable: 'CLAUDE_PROJECT_DIR', path: SCRIPT }, PLATFORMS);
  const env = { PATH: `/usr/bin:/bin:${path.dirname(findPowerShell())}`, POWERSHELL_TELEMETRY_OPTOUT: '1' };
  const files = {
    '.claude/settings.json': settings(event, { type: 'command', ...start }, matcher || undefined),
    [PROJECT_CONFIG]: { platforms: PLATFORMS },
    [SCRIPT]: starterScript(eventNamed(event), matcher, 'powershell'),
    'src/a': '',
  };
  const place = placeWith({ dir: "Zoë's shop", files });
  expect(checkPlace(place).findings).toEqual([]);
  const inPowerShell = { ...place, env: { ...place.env, ...env } };
  return input => runInProcess(inPowerShell, [event, '--input', '-'], JSON.stringify({ cwd: 'src', ...input }));
}

it.for([
  ['PreToolUse', 'Bash|PowerShell', { tool_name: 'PowerShell', tool_input: { command: 'git push --force "é"' } }, {}],
  ['PermissionRequest', 'Write', { tool_input: { file_path: 'C:\\a\\.env' } }, {}],
  ['Stop', '', { last_assistant_message: 'TODO' }, { last_assistant_message: 'TODO', stop_hook_active: true }],
])('blocks on %s, and only when it should', async ([event, matcher, refused, passed]) => {
  const run = install(event, matcher);
  const [tool_name] = matcher.split('|');
  const kindOf = async input => (await run({ ...(tool_name && { tool_name }), ...input })).verdict.kind;
  expect([await kindOf(refused), await kindOf(passed)]).toEqual(['blocked', 'passed']);
});

it.for([
  ['SessionStart', 'feedback'],
  ['Notification', 'passed'],
])('runs on %s', async ([event, kind]) => {
  expect((await install(event)({})).verdict.kind).toBe(kind);
});
