import { dirname, isAbsolute, join } from 'node:path';
import { mergedSetting } from '../../core/configuration/configuration';
import type { HookFile } from '../../core/configuration/hook-file';
import { TOLERATED_MARKS } from '../../core/spec/encodings';
import { isObject, own, valueAt, type JsonObject } from '../../core/spec/shape';
import { absolutePath } from './paths';
import { readContent, readRecord } from './read-content';

/** What a marketplace says of one plugin. */
export interface Listing {
  /** The marketplace's file, where the plugin's entry in it has `hooks`, or its encoding keeps the plugin from loading. */
  hooksIn?: string;
  /** A plugin from a marketplace that is a local folder runs from there. */
  sourceFolder?: string;
  /** The entry claims to be the whole manifest, so a plugin with one of its own does not load. */
  isManifest: boolean;
}

const COMPONENTS = ['hooks', 'commands', 'agents', 'skills', 'outputStyles'];

/** The marketplaces by name: those that Claude Code has added, and the local ones that it adds from `settings` at the start. */
export function knownMarketplaces(added: JsonObject, settings: readonly HookFile[]): JsonObject {
  const extra = Object.entries(mergedSetting(settings, 'extraKnownMarketplaces')).flatMap(([name, marketplace]) => {
    const [source, path] = [valueAt(marketplace, 'source'), valueAt(marketplace, 'source.path')];
    if (!isLocal(source) || typeof path !== 'string' || !isAbsolute(path)) return [];
    const installLocation = valueAt(source, 'source') === 'file' ? dirname(dirname(path)) : path;
    return [[name, { source, installLocation }] as const];
  });
  return { ...Object.fromEntries(extra), ...added };
}

const isLocal = (source: unknown) => ['directory', 'file'].includes(String(valueAt(source, 'source')));

function hasRefusedMark(file: string, kind: 'marketplace' | 'plugin-list'): boolean {
  const mark = readContent(file)?.byteOrderMark;
  return !!mark && !TOLERATED_MARKS[kind].includes(mark);
}

/** Claude Code's list of its marketplaces or of its installed plugins. One in an encoding that it refuses lists nothing. */
export function readPluginList(file: string, read = readRecord): JsonObject {
  const list = read(file);
  return hasRefusedMark(file, 'plugin-list') ? {} : list;
}

export function listingOf({ source, installLocation }: JsonObject, name: string, read: typeof readRecord): Listing {
  if (typeof installLocation !== 'string') return { isManifest: false };
  const file = absolutePath(installLocation, '.claude-plugin', 'marketplace.json');
  const { plugins, metadata } = read(file);
  const entries = [plugins].flat().filter(isObject);
  const entry = entries.find(one => one.name === name) ?? {};
  const listing = {
    hooksIn: entry.hooks !== undefined || hasRefusedMark(file, 'marketplace') ? file : undefined,
    isManifest: entry.strict === false && COMPONENTS.some(key => own(entry, key) !== undefined),
  };
  const folder = entry.source;
  if (!isLocal(source) || typeof folder !== 'string') return listing;
  const pluginRoot = valueAt(metadata, 'pluginRoot');
  const isBareName = folder !== '.' && !folder.includes('/');
  const parent = join(installLocation, isBareName && typeof pluginRoot === 'string' ? pluginRoot : '');
  return { ...listing, sourceFolder: absolutePath(parent, folder) };
}
