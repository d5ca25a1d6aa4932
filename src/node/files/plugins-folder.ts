import { join } from 'node:path';
import { mergedSetting } from '../../core/configuration/configuration';
import type { HookFile } from '../../core/configuration/hook-file';
import type { Machine } from '../machine';
import { absolutePath } from './paths';

/** A variable that says where plugins are. A project's settings cannot set one. */
export function pluginVariable(name: string, { env }: Machine, files: readonly HookFile[]): string | undefined {
  const trusted = files.filter(({ source }) => source.scope === 'user' || source.scope === 'managed');
  const value = { ...env, ...mergedSetting(trusted, 'env') }[name];
  return typeof value === 'string' ? value : undefined;
}

export const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[/\\])/, () => home);

/** Where Claude Code keeps what it knows of plugins. */
export function pluginsFolder(machine: Machine, files: readonly HookFile[]): string {
  const moved = pluginVariable('CLAUDE_CODE_PLUGIN_CACHE_DIR', machine, files);
  return moved ? absolutePath(withHome(moved, machine.home)) : join(machine.configDir, 'plugins');
}

export const pluginDataDir = (plugins: string, id: string): string => join(plugins, 'data', id.replace(/[^\w-]/g, '-'));
