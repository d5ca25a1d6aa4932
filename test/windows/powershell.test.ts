// Hooks with "shell": "powershell" in real PowerShell 7 for Linux, started by Hookwright and by the pinned Claude Code.
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { findPowerShell } from '../../scripts/programs.mjs';
import { command, settings } from '../support/cli.mjs';
import { observe } from '../support/conformance.mjs';
import { runInProcess } from '../support/run-in-process.mjs';
import { stage } from '../support/scenes.mjs';

const GUARD = `$payload = [Console]::In.ReadToEnd() | ConvertFrom-Json
if ($payload.tool_input.command -like 'touch *') { [Console]::Error.WriteLine('MARK_refused'); exit 2 }
`;
const DENY = `@{ hookSpecificOutput = @{ hookEventName = 'PreToolUse'; permissionDecision = 'deny'; permissionDecisionReason = 'MARK_denied' } } | ConvertTo-Json`;

const SUBJECTS = {
  Hookwright: (place, { event }, input) => runInProcess(place, [event, '--input', '-'], JSON.stringify(input)),
  'Claude Code': stage,
};

describe.for(Object.keys(SUBJECTS))('%s', subject => {
  it.for([
    ["a script's exit 2 blocks", '& "${CLAUDE_PROJECT_DIR}/guard.ps1"', true, ['MARK_refused']],
    ['an answer in JSON blocks', DENY, true, ['MARK_denied']],
    ['a bare $CLAUDE_PROJECT_DIR is empty', '& "$CLAUDE_PROJECT_DIR/guard.ps1"', false, []],
    ['a command after the script loses its exit 2', '& "$env:CLAUDE_PROJECT_DIR/guard.ps1"; $null = 1', false, []],
  ])('%s', async ([, text, blocked, claudeSees]) => {
    const seen = await observe(SUBJECTS[subject], {
      event: 'PreToolUse',
      input: { tool_name: 'Bash', tool_input: { command: 'touch made' } },
      dir: 'my shop',
      env: { PATH: `/usr/bin:/bin:${path.dirname(findPowerShell())}`, POWERSHELL_TELEMETRY_OPTOUT: '1' },
      files: {
        'guard.ps1': GUARD,
        '.claude/settings.json': settings('PreToolUse', command(text, { shell: 'powershell' })),
      },
    });
    expect(seen).toMatchObject({ blocked, claudeSees });
  });
});
