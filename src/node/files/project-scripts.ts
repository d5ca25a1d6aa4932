import { join } from 'node:path';
import type { Source } from '../../core/configuration/source';
import { below, isInside } from '../../core/paths';
import type { Machine } from '../machine';
import { scriptFiles } from './search';

/** The folder that a hook file's scripts are named from, the variable that holds it, and where they go in it. */
export function scriptHome(
  { path, plugin }: { path: string; plugin?: { root: string } },
  project: string,
  { configDir, home }: Machine,
): { variable: string; root: string; hooks: string } {
  if (plugin) return { variable: 'CLAUDE_PLUGIN_ROOT', root: plugin.root, hooks: 'hooks' };
  if (!isInside(configDir, path)) return { variable: 'CLAUDE_PROJECT_DIR', root: project, hooks: '.claude/hooks' };
  return below(home, configDir) === '.claude'
    ? { variable: 'HOME', root: home, hooks: '.claude/hooks' }
    : { variable: 'CLAUDE_CONFIG_DIR', root: configDir, hooks: 'hooks' };
}

export function projectScripts(
  source: Source,
  project: string,
  machine: Machine,
): { variable: string; path: string }[] {
  const { variable, root, hooks } = scriptHome(source, project, machine);
  const folders = variable === 'HOME' ? [hooks] : [hooks, '.claude/scripts', 'scripts', 'bin'];
  return folders.flatMap(folder =>
    scriptFiles(join(root, folder)).map(name => ({ variable, path: `${folder}/${name}` })),
  );
}
