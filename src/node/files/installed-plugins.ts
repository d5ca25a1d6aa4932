import { existsSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join } from 'node:path';
import { mergedSetting, valuesAsText } from '../../core/configuration/configuration';
import type { Plugin } from '../../core/configuration/hook';
import { valuesOf, type HookFile } from '../../core/configuration/hook-file';
import { samePath } from '../../core/paths';
import { isObject, own, valueAt, type JsonObject } from '../../core/spec/shape';
import { receiptIn } from '../claude-plugin/places';
import type { Machine } from '../machine';
import { manifestOf, repositoryAround } from './locations';
import { knownMarketplaces, listingOf, readPluginList, type Listing } from './marketplaces';
import { absolutePath, entriesOf, realPathOf, type Consult } from './paths';
import { readRecord } from './read-content';
import { isTrusted } from './session-start';

/** A variable that says where plugins are. A project's settings cannot set one. */
function pluginVariable(name: string, { env }: Machine, files: readonly HookFile[]): string | undefined {
  const trusted = files.filter(({ source }) => source.scope === 'user' || source.scope === 'managed');
  const value = { ...env, ...mergedSetting(trusted, 'env') }[name];
  return typeof value === 'string' ? value : undefined;
}

const withHome = (path: string, home: string): string => path.replace(/^~(?=$|[/\\])/, () => home);

/** Where Claude Code keeps what it knows of plugins. */
export function pluginsFolder(machine: Machine, files: readonly HookFile[]): string {
  const moved = pluginVariable('CLAUDE_CODE_PLUGIN_CACHE_DIR', machine, files);
  return moved ? absolutePath(withHome(moved, machine.home)) : join(machine.configDir, 'plugins');
}

export const pluginDataDir = (plugins: string, id: string): string => join(plugins, 'data', id.replace(/[^\w-]/g, '-'));

export interface InstalledPlugin {
  plugin: Plugin;
  /** It runs from a copy that the next update replaces. */
  copied: boolean;
  listing?: Listing;
}

interface Found {
  id: string;
  name: string;
  root: string;
  resolvedVersion?: string;
  copied: boolean;
  listing?: Listing;
}

type Read = typeof readRecord;

const readerFor =
  (consult: Consult): Read =>
  path => {
    consult(path);
    return readRecord(path);
  };

const oneOrMoreObjects = (value: unknown): JsonObject[] => [value].flat().filter(isObject);

/** The plugins that load in the project under these settings files. `skills` is the user's folder of skills. */
export function enabledPlugins(
  machine: Machine,
  { project, skills, ifTrusted }: { project: string; skills?: string; ifTrusted?: boolean },
  settings: readonly HookFile[],
  consult: Consult,
): InstalledPlugin[] {
  const read = readerFor(consult);
  const from = (...scopes: string[]) => settings.filter(file => scopes.includes(file.source.scope));
  const switches = mergedSetting(settings, 'enabledPlugins');
  const forced = mergedSetting(from('managed'), 'enabledPlugins');
  const configs = mergedSetting(from('user', 'managed'), 'pluginConfigs');
  const folder = pluginsFolder(machine, settings);

  const ids = Object.keys(switches).filter(id => switches[id]);
  const declaring = ifTrusted || isTrusted(machine, project) ? settings : from('user', 'managed');
  const installed =
    ids.length > 0 ? fromMarketplaces(ids, folder, [project, repositoryAround(machine, project)], declaring, read) : [];
  const inline = inFolders(pluginVariable('CLAUDE_CODE_PLUGIN_DIRS', machine, settings), machine, consult);
  // Of two plugins with one name, the first of these loads.
  const unshadowed = (found: Found[], ahead: Found[]) =>
    found.filter(({ name }) => !ahead.some(other => other.name === name));
  const named = [...inline, ...unshadowed(installed, inline)];
  const amongSkills = skills ? pluginsAmongSkills(skills, settings, consult) : [];

  return [...named, ...unshadowed(amongSkills, named)].map(({ id, name, root, resolvedVersion, ...how }) => {
    const options = valuesAsText(valueAt(own(configs, id), 'options'));
    const [data, marketplace] = [pluginDataDir(folder, id), id.split('@').at(-1)];
    return { plugin: { name, marketplace, root, data, options, resolvedVersion, managed: !!own(forced, id) }, ...how };
  });
}

/** `projects` are the folders for which a plugin must have been installed, unless it was for all. */
function fromMarketplaces(
  ids: string[],
  folder: string,
  projects: (string | undefined)[],
  settings: readonly HookFile[],
  read: Read,
): Found[] {
  const installs = valueAt(readPluginList(join(folder, 'installed_plugins.json'), read), 'plugins');
  const marketplaces = knownMarketplaces(readPluginList(join(folder, 'known_marketplaces.json'), read), settings);
  const isForHere = ({ projectPath }: JsonObject) =>
    typeof projectPath !== 'string' ||
    projects.some(path => path && samePath(realPathOf(path), realPathOf(projectPath)));

  return ids.flatMap(id => {
    const [name = '', marketplaceName = ''] = id.split('@');
    const marketplace = own(marketplaces, marketplaceName);
    if (!isObject(marketplace)) return [];
    const listing = listingOf(marketplace, name, read);
    const inPlace = listing.sourceFolder;
    const install = oneOrMoreObjects(isObject(installs) && own(installs, id)).find(isForHere);
    const root = inPlace ?? install?.installPath;
    if (typeof root !== 'string') return [];
    const resolvedVersion = typeof install?.resolvedVersion === 'string' ? install.resolvedVersion : undefined;
    return { id, name, root: absolutePath(root), resolvedVersion, copied: !inPlace, listing };
  });
}

export function pluginNameAt(root: string, read: Read = readRecord): string {
  const { name } = read(manifestOf(root));
  return typeof name === 'string' ? name : basename(root);
}

/** Each folder in the list is a plugin, or holds plugins. */
function inFolders(list: string | undefined, { home }: Machine, consult: Consult): Found[] {
  const folders = (list?.split(delimiter) ?? []).map(path => withHome(path, home)).filter(isAbsolute);
  const isPlugin = (root: string) => [manifestOf(root), join(root, 'hooks', 'hooks.json')].some(existsSync);
  return folders
    .map(path => absolutePath(path))
    .flatMap(folder => (isPlugin(folder) ? folder : foldersIn(folder, consult).filter(isPlugin)))
    .map(root => {
      const name = pluginNameAt(root, readerFor(consult));
      return { id: `${name}@inline`, name, root, copied: false };
    });
}

function foldersIn(parent: string, consult: Consult): string[] {
  consult(parent);
  const entries = (entriesOf(parent) ?? []).filter(entry => !entry.isFile());
  return entries.map(({ name }) => join(parent, name)).sort();
}

/** Managed settings can block the source `skills-dir`, or leave it out of the only ones that they allow. */
function allowsSkillPlugins(managed: readonly HookFile[]): boolean {
  const lists = (name: string) => managed.map(file => valuesOf(file)[name]).filter(value => Array.isArray(value));
  const namesIt = (list: unknown) => oneOrMoreObjects(list).some(({ source }) => source === 'skills-dir');
  const allowed = lists('strictKnownMarketplaces');
  return !lists('blockedMarketplaces').some(namesIt) && (allowed.length === 0 || allowed.some(namesIt));
}

/** A skill's folder that has a manifest is a plugin, with no install. The one that Hookwright sets up is a copy. */
export function pluginsAmongSkills(skills: string, settings: readonly HookFile[], consult: Consult): Found[] {
  if (!allowsSkillPlugins(settings.filter(({ source }) => source.scope === 'managed'))) return [];
  const switches = mergedSetting(settings, 'enabledPlugins');
  const read = readerFor(consult);
  return foldersIn(skills, consult).flatMap(root => {
    const { name, defaultEnabled } = read(manifestOf(root));
    if (typeof name !== 'string') return [];
    const id = `${name}@skills-dir`;
    const copied = existsSync(receiptIn(root));
    return (own(switches, id) ?? defaultEnabled !== false) ? { id, name, root, copied } : [];
  });
}
