const MANAGED_FOLDERS: Partial<Record<string, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where an organisation's settings are, by Node's name for the platform. */
export const managedFolderOn = (platform: string): string => MANAGED_FOLDERS[platform] ?? '/etc/claude-code';

/** Where Claude Code looks for Git Bash before it asks PATH. */
export const GIT_FOLDERS = ['C:\\Program Files\\Git', 'C:\\Program Files (x86)\\Git'];

/** With one of these beside its package.json, a plugin gets its packages when it is installed. */
export const PLUGIN_LOCKFILES = ['bun.lock', 'bun.lockb', 'npm-shrinkwrap.json', 'package-lock.json'];

/** Past this length, Claude Code cuts the name of a folder of transcripts and adds a hash. */
export const LONGEST_TRANSCRIPT_FOLDER = 200;

/** The name of the folder that holds the transcripts of sessions started in `path`, without any hash. */
export const transcriptFolderOf = (path: string): string =>
  path.replace(/[^a-zA-Z0-9]/g, '-').slice(0, LONGEST_TRANSCRIPT_FOLDER);
