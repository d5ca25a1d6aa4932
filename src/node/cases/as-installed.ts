import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';
import { memoize } from '../../core/memo';
import { isInside } from '../../core/paths';
import type { FoundCase } from '../../core/running/cases/case-file';
import { PLUGIN_LOCKFILES } from '../../core/spec/folders';
import { pluginRootOf } from '../files/locations';
import { absolutePath, ancestors } from '../files/paths';
import { copyTree } from './copy-tree';

const pathOf = (source: string, project: string) => absolutePath(project, source.replace(/^<project>/, '.'));

/** The roots of the plugins whose hooks a case runs. */
export function pluginsOf(found: FoundCase, project: string): string[] {
  const sources = 'case' in found ? (found.case.sources ?? []) : [];
  const paths = sources.map(source => pathOf(source, project)).filter(path => existsSync(path));
  return paths.flatMap(path => pluginRootOf(path) ?? []);
}

/** In a clone, such a link still leads to this machine's checkout. */
const isAbsoluteLink = (path: string) => lstatSync(path).isSymbolicLink() && isAbsolute(readlinkSync(path));

/** Copies a plugin as Claude Code does from a clone: alone, and without what links reach outside its marketplace. */
function install(root: string, copy: string, ignored: string[]): void {
  const isMarketplace = (folder: string) => existsSync(join(folder, '.claude-plugin', 'marketplace.json'));
  const reach = realpathSync([root, ...ancestors(root)].find(isMarketplace) ?? root);
  const has = (name: string) => existsSync(join(root, name));
  const getsPackages = has('package.json') && PLUGIN_LOCKFILES.some(has);
  copyTree(root, copy, path => {
    if (path === root || (getsPackages && path === join(root, 'node_modules'))) return false;
    if (basename(path) === '.git' || ignored.includes(path)) return true;
    return isAbsoluteLink(path) || !isInside(reach, realpathSync(path));
  });
}

/** Gives a function that turns a case to copies of its plugins, each made once under `cache`. */
export function installingIn(
  cache: string,
  project: string,
  ignoredIn: (folder: string) => string[],
): (found: FoundCase) => FoundCase {
  let copies = 0;
  const copyOf = memoize((root: string) => {
    const copy = join(cache, `marketplace-${++copies}`, basename(root), '0.0.0');
    install(root, copy, ignoredIn(root));
    return copy;
  });
  return found => {
    const roots = pluginsOf(found, project);
    if ('fault' in found || roots.length === 0) return found;
    const sources = found.case.sources?.map(source => {
      const path = pathOf(source, project);
      const root = roots.find(one => one === pluginRootOf(path));
      return root ? join(copyOf(root), relative(root, path)) : source;
    });
    return { ...found, case: { ...found.case, sources }, inAnotherProject: true };
  };
}
