import { expect, it } from 'vitest';
import { launchFor } from '../../../../src/core/configuration/commands/launch';
import { command } from '../../../support/cli.mjs';

const source = { path: 'C:\\shop\\.claude\\settings.json', scope: 'project', format: 'settings' };
const launch = (handler, shells) => launchFor(handler, source, 'C:\\my shop', shells);
const [gitBash, powershell] = ['C:\\Git\\bin\\bash.exe', 'C:\\pwsh.exe'];

it.for([
  [{ platform: 'linux', powershell }, undefined, '/bin/sh'],
  [{ platform: 'darwin' }, 'bash', '/bin/sh'],
  [{ platform: 'linux', powershell }, 'powershell', powershell],
  [{ platform: 'win32', gitBash, powershell }, undefined, gitBash],
  [{ platform: 'win32', gitBash, powershell }, 'powershell', powershell],
  [{ platform: 'win32', powershell }, undefined, powershell],
])('on %j with shell %s, runs %s', ([shells, shell, file]) => {
  expect(launch(command('x', { shell }), shells)).toMatchObject({ file, shell: file });
});

it('names the shell that is missing', () => {
  expect(launch(command('x', { shell: 'bash' }), { platform: 'win32', powershell }).error).toContain('Git Bash');
  expect(launch(command('x', { shell: 'powershell' }), { platform: 'linux' }).error).toContain('PowerShell');
});

it('spells a placeholder as PowerShell reads it', () => {
  const { args } = launch(command('& "${CLAUDE_PROJECT_DIR}\\a.ps1"'), { platform: 'win32', powershell });
  expect(args.at(-1).split('\n')[0]).toBe('& "${env:CLAUDE_PROJECT_DIR}\\a.ps1"');
});

it('uses no shell in exec form, and fills in only braced placeholders', () => {
  const handler = command('node', {
    args: ['${CLAUDE_PROJECT_DIR}/a.js', '$CLAUDE_PROJECT_DIR', '${HOME}'],
    shell: 'powershell',
  });
  expect(launch(handler, { platform: 'win32' })).toEqual({
    file: 'node',
    args: ['C:\\my shop/a.js', '$CLAUDE_PROJECT_DIR', '${HOME}'],
  });
});
