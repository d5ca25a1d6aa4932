/** The systems that Claude Code runs on, by the names that a project's `platforms` list uses. WSL counts as Linux. */
export const PLATFORM_NAMES = { linux: 'Linux', macos: 'macOS', windows: 'Windows' } as const;
export type Platform = keyof typeof PLATFORM_NAMES;
export const PLATFORMS = Object.keys(PLATFORM_NAMES) as Platform[];

/** From Node's name for it. */
export function platformOf(nodeName: string): Platform {
  if (nodeName === 'win32') return 'windows';
  return nodeName === 'darwin' ? 'macos' : 'linux';
}

/** Programs that hooks often call, and that only one system has. */
export const OWN_PROGRAMS: Record<Platform, string[]> = {
  linux: ['notify-send', 'paplay', 'aplay', 'pw-play', 'xdg-open', 'xclip', 'wl-copy', 'spd-say', 'systemctl'],
  macos: ['osascript', 'afplay', 'say', 'pbcopy', 'pbpaste', 'terminal-notifier', 'launchctl', 'caffeinate'],
  windows: ['powershell', 'powershell.exe', 'cmd', 'cmd.exe', 'py', 'wscript', 'cscript', 'taskkill'],
};

/** What npm installs on Windows as a .cmd file, which only a shell can start. */
export const CMD_SHIMS = ['npm', 'npx', 'yarn', 'corepack', 'eslint', 'prettier', 'tsc', 'tsx', 'ts-node', 'vitest'];

/** "1" gives Claude the PowerShell tool on any system, and "0" takes it away. On Windows it is on by default. */
export const POWERSHELL_TOOL_SWITCH = 'CLAUDE_CODE_USE_POWERSHELL_TOOL';

export const hasPowerShellTool = (setting: string | undefined, onWindows: boolean): boolean =>
  setting === '1' || (setting !== '0' && onWindows);
