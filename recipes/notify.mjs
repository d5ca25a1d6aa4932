// Notification hook: shows a desktop notification when Claude needs attention.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const { message = 'Claude needs your attention', cwd = '' } = JSON.parse(readFileSync(0, 'utf8'));
const title = `Claude Code: ${basename(process.env.CLAUDE_PROJECT_DIR ?? cwd)}`;

// The texts travel as arguments or variables, never as code.
const NOTIFIERS = {
  darwin: [
    'osascript',
    '-e',
    'on run argv',
    '-e',
    'display notification (item 2 of argv) with title (item 1 of argv)',
    '-e',
    'end run',
    title,
    message,
  ],
  linux: ['notify-send', '--', title, message],
  win32: [
    'powershell',
    '-NoProfile',
    '-Command',
    `Add-Type -AssemblyName System.Windows.Forms, System.Drawing
     $icon = New-Object System.Windows.Forms.NotifyIcon -Property @{ Icon = [System.Drawing.SystemIcons]::Information; Visible = $true }
     $icon.ShowBalloonTip(5000, $env:NOTIFY_TITLE, $env:NOTIFY_MESSAGE, 'Info'); Start-Sleep 5; $icon.Dispose()`,
  ],
};

const [program, ...args] = NOTIFIERS[process.platform] ?? NOTIFIERS.linux;
const { status } = spawnSync(program, args, { env: { ...process.env, NOTIFY_TITLE: title, NOTIFY_MESSAGE: message } });

// With no desktop, as over SSH, ring the terminal's bell.
if (status !== 0) console.log(JSON.stringify({ terminalSequence: '\u0007' }));
