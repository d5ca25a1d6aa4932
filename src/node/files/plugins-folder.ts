import { join } from 'node:path';
import { mergedSetting } from '../../core/config/configuration';
import type { HookFile } from '../../core/config/hook-file';
import type { Machine } from '../machine';
import { absolutePath } from './paths';

/** Where Claude Code keeps what it knows of plugins. A project's settings cannot move it. */
export function pluginsFolder({ env, home, configDir }: Machine, files: readonly HookFile[]): string {
  const trusted = files.filter(({ source }) => source.scope === 'user' || source.scope === 'managed');
  const moved = { ...env, ...mergedSetting(trusted, 'env') }.CLAUDE_CODE_PLUGIN_CACHE_DIR;
  if (typeof moved !== 'string' || !moved) return join(configDir, 'plugins');
  return absolutePath(moved.replace(/^~(?=$|[/\\])/, () => home));
}

export const pluginDataDir = (plugins: string, id: string): string => join(plugins, 'data', id.replace(/[^\w-]/g, '-'));
