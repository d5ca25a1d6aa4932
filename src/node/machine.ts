import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Where Claude Code keeps things on this machine, and the environment that its hooks would inherit. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  configDir: string;
  managedDir: string;
}

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export function thisMachine(env = process.env, platform = process.platform): Machine {
  const home = (platform !== 'win32' && env.HOME) || homedir();
  return {
    platform,
    env,
    home,
    configDir: resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: resolve(env.HOOKWRIGHT_MANAGED_DIR || (MANAGED_DIRS[platform] ?? '/etc/claude-code')),
  };
}
