import { join, resolve } from 'node:path';
import { mergedSetting, scalarsAsText } from '../../core/config/configuration';
import type { HookFile } from '../../core/config/hook-file';
import type { Plugin } from '../../core/config/source';
import { isObject, own, valueAt, type JsonObject } from '../../core/spec/shape';
import type { Machine } from '../machine';
import { readRecord } from './read-content';
import type { Consult } from './walk';

export interface InstalledPlugin {
  plugin: Plugin;
  /** It runs from a copy that the next update replaces. */
  copied: boolean;
}

export const pluginDataDir = ({ configDir }: Machine, id: string): string =>
  join(configDir, 'plugins', 'data', id.replace(/[^\w-]/g, '-'));

const objectsIn = (value: unknown): JsonObject[] => [value].flat().filter(isObject);

/** The plugins that these settings files enable in the project. */
export function enabledPlugins(
  machine: Machine,
  project: string,
  settings: readonly HookFile[],
  consult: Consult,
): InstalledPlugin[] {
  const enabled = Object.entries(mergedSetting(settings, 'enabledPlugins')).filter(([, on]) => on);
  if (enabled.length === 0) return [];

  const read = (path: string) => {
    consult(path);
    return readRecord(path);
  };
  const from = (...scopes: string[]) => settings.filter(file => scopes.includes(file.source.scope));
  const forced = mergedSetting(from('managed'), 'enabledPlugins');
  const configs = mergedSetting(from('user', 'managed'), 'pluginConfigs');
  const installs = valueAt(read(join(machine.configDir, 'plugins', 'installed_plugins.json')), 'plugins');
  const marketplaces = read(join(machine.configDir, 'plugins', 'known_marketplaces.json'));

  return enabled.flatMap(([id]) => {
    const [name = '', marketplaceName = ''] = id.split('@');
    const marketplace = own(marketplaces, marketplaceName);
    if (!isObject(marketplace)) return [];
    const inPlace = sourceFolder(marketplace, name, read);
    const install = objectsIn(isObject(installs) && own(installs, id)).find(
      ({ projectPath }) => typeof projectPath !== 'string' || resolve(projectPath) === project,
    );
    const root = inPlace ?? install?.installPath;
    if (typeof root !== 'string') return [];
    const options = scalarsAsText(valueAt(own(configs, id), 'options'));
    const plugin = { name, root: resolve(root), data: pluginDataDir(machine, id), options, managed: !!own(forced, id) };
    return [{ plugin, copied: !inPlace }];
  });
}

/** A plugin from a marketplace that is a local folder runs from its source. */
function sourceFolder(
  { source, installLocation }: JsonObject,
  name: string,
  read: typeof readRecord,
): string | undefined {
  if (valueAt(source, 'source') !== 'directory' || typeof installLocation !== 'string') return undefined;
  const { plugins } = read(join(installLocation, '.claude-plugin', 'marketplace.json'));
  const folder = objectsIn(plugins).find(entry => entry.name === name)?.source;
  return typeof folder === 'string' ? resolve(installLocation, folder) : undefined;
}
