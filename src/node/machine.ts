import { homedir } from 'node:os';
import { join } from 'node:path';
import { canonicalPath } from '../core/paths';
import { managedFolderOn } from '../core/spec/folders';
import { absolutePath } from './files/paths';

/** Where Claude Code keeps things on this machine, and the environment that its hooks would inherit. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  configDir: string;
  managedDir: string;
}

export function thisMachine(env = process.env, platform = process.platform): Machine {
  const home = canonicalPath((platform !== 'win32' && env.HOME) || homedir(), platform);
  return {
    platform,
    env,
    home,
    configDir: absolutePath(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: absolutePath(env.HOOKWRIGHT_MANAGED_DIR || managedFolderOn(platform)),
  };
}
