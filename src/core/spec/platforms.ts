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

/** What Linux has, and Apple's text_cmds, file_cmds and shell_cmds do not. */
export const NOT_ON_MACOS = ['timeout', 'tac', 'shuf', 'nproc', 'flock', 'setsid'];

export interface DialectForm {
  /** Linux and Git Bash have the GNU programs, and macOS has those of BSD. */
  dialect: 'gnu' | 'bsd';
  /** The program, then what is particular about the call. */
  name: string;
  /** Tried on the arguments as they are written, each after a space. */
  args: RegExp;
  instead: string;
}

const form = (dialect: DialectForm['dialect'], name: string, args: RegExp, instead: string): DialectForm => ({
  dialect,
  name,
  args,
  instead,
});

const BOTH_STATS = 'Try both: stat -c … || stat -f …';
const BOTH_DATES = 'Count in seconds from date +%s.';
const BACKUP_SUFFIX = 'Write -i.bak, and remove the backup.';

/** By the options that Apple's sources take. They have gained `readlink -f`, `sed -r`, `xargs -r` and `date -I`. */
export const DIALECT_FORMS: readonly DialectForm[] = [
  form('gnu', 'stat -c', / (-L?c|--format|--printf)/, BOTH_STATS),
  form('bsd', 'stat -f', /^( -L)? -L?f ?["']?%/, BOTH_STATS),
  form('gnu', 'date -d', / (-u?d|--date)/, BOTH_DATES),
  form('bsd', 'date -v', / -u?v/, BOTH_DATES),
  form('bsd', 'date -j', / -u?j/, BOTH_DATES),
  form('gnu', 'sed -i without a suffix', / (-[Enr]*i (?!''|""|["']?\.|-e |"?\$\{?\w+\[@)|--in-place)/, BACKUP_SUFFIX),
  form('bsd', "sed -i ''", / -[Enr]*i (''|"")( |$)/, BACKUP_SUFFIX),
  form('gnu', 'grep -P', /^( -\S+)* (-[a-zA-Z]*P[a-zA-Z]*|--perl-regexp)( |$)/, 'Use grep -E, or perl.'),
  form('gnu', 'find -printf', / -printf /, 'Use -print or -exec.'),
  form('gnu', 'head -n with a negative count', / -n ?-\d/, "sed '$d' drops the last line."),
  form('gnu', 'du -b', /^( -\S+)* -[a-z]*b[a-z]*( |$)/, 'Use du -k, or wc -c.'),
  form('gnu', 'xargs -d', /^( -\S+)* (-r?d|--delimiter)/, 'Use xargs -0.'),
  form('bsd', 'tail -r', /^ -r( |$)/, "sed '1!G;h;$!d' reverses lines."),
];

/** What npm installs on Windows as a .cmd file, which only a shell can start. */
export const CMD_SHIMS = ['npm', 'npx', 'yarn', 'corepack', 'eslint', 'prettier', 'tsc', 'tsx', 'ts-node', 'vitest'];

/** "1" gives Claude the PowerShell tool on any system, and "0" takes it away. On Windows it is on by default. */
export const POWERSHELL_TOOL_SWITCH = 'CLAUDE_CODE_USE_POWERSHELL_TOOL';

export const hasPowerShellTool = (setting: string | undefined, onWindows: boolean): boolean =>
  setting === '1' || (setting !== '0' && onWindows);
