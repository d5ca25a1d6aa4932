import { homedir } from 'node:os';
import { join } from 'node:path';
import { canonicalPath } from '../core/paths';
import type { Places } from '../core/running/dry-run/samples';
import { managedFolderOn } from '../core/spec/folders';
import { absolutePath, startingFolder } from './files/paths';

/** Where Claude Code keeps things on this machine, and the environment that its hooks would inherit. */
export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  configDir: string;
  managedDir: string;
  /** Our own dist/. */
  distDir: string;
}

/** The folders of a payload. Claude Code knows a project by its real path, whichever way it was opened. */
export const placesOn = ({ home }: Machine, project: string, scratch: string): Places => ({
  project: startingFolder(project),
  home,
  scratch,
});

export function thisMachine(env = process.env, platform = process.platform): Machine {
  const home = canonicalPath((platform !== 'win32' && env.HOME) || homedir(), platform);
  return {
    platform,
    env,
    home,
    configDir: absolutePath(env.CLAUDE_CONFIG_DIR || join(home, '.claude')),
    managedDir: absolutePath(env.HOOKWRIGHT_MANAGED_DIR || managedFolderOn(platform)),
    distDir: __dirname,
  };
}
