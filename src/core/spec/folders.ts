const MANAGED_FOLDERS: Partial<Record<string, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** Where an organisation's settings are, by Node's name for the platform. */
export const managedFolderOn = (platform: string): string => MANAGED_FOLDERS[platform] ?? '/etc/claude-code';
