import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { managedFolderOn } from '../core/spec/folders';

/** Where Claude Code keeps things on this machine, and the environment that its hooks would inherit. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  configDir: string;
  managedDir: string;
}

export function thisMachine(env = process.env, platform = process.platform): Machine {
  const home = (platform !== 'win32' && env.HOME) || homedir();
  return {
    platform,
    env,
    home,
    configDir: resolve(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: resolve(env.HOOKWRIGHT_MANAGED_DIR || managedFolderOn(platform)),
  };
}
