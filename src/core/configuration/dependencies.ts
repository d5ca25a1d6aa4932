import coerce from 'semver/functions/coerce';
import isInRange from 'semver/functions/satisfies';
import valid from 'semver/functions/valid';
import { valueAt } from '../spec/shape';
import { quote } from '../wording';
import type { Plugin, Source } from './hook';
import type { LoadProblem } from './problem';
import { problemAt } from './read-events';
import { child, type Node } from './tree';

interface Dependency {
  /** As `name@marketplace`, or a name alone where any marketplace will do. */
  id: string;
  name: string;
  /** The versions that will do. Claude Code ignores a range in `name@^1.0`, and one without a marketplace. */
  range?: string;
  node: Node;
}

export const isFromMarketplace = ({ marketplace }: Plugin): boolean =>
  !!marketplace && marketplace !== 'inline' && marketplace !== 'skills-dir';

/** Each is written as `name`, `name@marketplace` or an object. A name alone is in the plugin's own marketplace. */
function dependenciesOf(plugin: Plugin, manifest: Node | undefined): Dependency[] {
  const usual = isFromMarketplace(plugin) ? plugin.marketplace : undefined;
  return (child(manifest, 'dependencies')?.items ?? []).flatMap(node => {
    const { value } = node;
    const [name, marketplace = usual] =
      typeof value === 'string'
        ? value.split('@').filter(part => !part.startsWith('^'))
        : [valueAt(value, 'name'), valueAt(value, 'marketplace')];
    if (typeof name !== 'string') return [];
    const version = valueAt(value, 'version');
    const range = marketplace && typeof version === 'string' ? version : undefined;
    return { id: typeof marketplace === 'string' ? `${name}@${marketplace}` : name, name, range, node };
  });
}

/** A plugin that is loaded from a folder stands in for the one of that name in any marketplace. */
const satisfies = (plugin: Plugin, { id, name }: Dependency): boolean =>
  plugin.name === name && (id === name || id === `${name}@${plugin.marketplace}` || plugin.marketplace === 'inline');

function hasVersionIn(range: string | undefined, plugin: Plugin, manifest: Node | undefined): boolean {
  if (!range || !isFromMarketplace(plugin)) return true;
  const written = plugin.resolvedVersion ?? child(manifest, 'version')?.value;
  const version = typeof written === 'string' && (valid(written) ?? coerce(written)?.version);
  return !!version && isInRange(version, range);
}

/**
 * What each of the enabled plugins with a valid manifest lacks, if anything. One that lacks another does not load,
 * and so may be lacking to a third.
 */
export function unmetDependencies(manifests: ReadonlyMap<Plugin, Node | undefined>): Map<Plugin, string[]> {
  const needs = new Map([...manifests].map(([plugin, manifest]) => [plugin, dependenciesOf(plugin, manifest)]));
  const loaded = new Set(manifests.keys());
  const isMet = (need: Dependency) =>
    [...loaded].some(other => satisfies(other, need) && hasVersionIn(need.range, other, manifests.get(other)));
  const lacks = (plugin: Plugin) => (needs.get(plugin) ?? []).filter(need => !isMet(need)).map(({ id }) => id);
  for (let before = Infinity; loaded.size < before;) {
    before = loaded.size;
    for (const plugin of loaded) if (lacks(plugin).length > 0) loaded.delete(plugin);
  }
  return new Map([...manifests.keys()].filter(plugin => !loaded.has(plugin)).map(plugin => [plugin, lacks(plugin)]));
}

export function missingDependencies(root: Node, { format, plugin }: Source): LoadProblem[] {
  if (format !== 'plugin-manifest' || !plugin?.missing) return [];
  return dependenciesOf(plugin, root)
    .filter(({ id }) => plugin.missing?.includes(id))
    .map(({ id, range, node }) => {
      const version = range ? ` in version ${quote(range)}` : '';
      const message = `This plugin needs the plugin ${quote(id)}${version}, which is not installed, is off or does not load.`;
      return { ...problemAt(node, message, 'file'), kind: 'missing-dependency' };
    });
}
