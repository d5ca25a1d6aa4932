import { existsSync, lstatSync, mkdirSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';
import type { Hook } from '../../core/configuration/hook';
import { memoize } from '../../core/memo';
import { folderOf, isInside } from '../../core/paths';
import type { FoundCase } from '../../core/running/cases/case-file';
import { BadInput } from '../../core/running/dry-run/payload';
import { PLUGIN_LOCKFILES } from '../../core/spec/folders';
import { pluginDataDir } from '../files/installed-plugins';
import { pluginRootOf } from '../files/locations';
import { absolutePath, ancestors, isFolder, realPathOf } from '../files/paths';
import { detach } from '../scratch';
import { copyTree } from './copy-tree';

// Makes the copies that keep a case's hooks out of the project, and out of their plugin's checkout and data.

/** In the scratch folder, what stands in for Claude Code's folder of plugins. */
export const scratchPluginsFolder = (scratch: string): string => join(scratch, 'plugins');

/** Gives each plugin an empty data folder, where Claude Code puts that of a plugin which it is handed by path. */
export const withScratchData = (hooks: Hook[], scratch: string): Hook[] =>
  hooks.map(hook => {
    const { plugin } = hook.source;
    if (!plugin) return hook;
    const data = pluginDataDir(scratchPluginsFolder(scratch), `${plugin.name}@inline`);
    return { ...hook, source: { ...hook.source, plugin: { ...plugin, data } } };
  });

/** Points CLAUDE_PLUGIN_ROOT at a copy. `copy` makes one at the path that it is offered, or names one that exists. */
export function withScratchRoots(hooks: Hook[], scratch: string, copy: (root: string, to: string) => string): Hook[] {
  let copies = 0;
  const copyOf = memoize((root: string) => copy(root, join(scratch, `checkout-${++copies}`, basename(root))));
  return hooks.map(hook => {
    const { source } = hook;
    if (!hasRoot(hook)) return hook;
    return source.plugin
      ? { ...hook, source: { ...source, plugin: { ...source.plugin, root: copyOf(source.plugin.root) } } }
      : { ...hook, source: { ...source, skillCopy: copyOf(folderOf(source.path)) } };
  });
}

/** A loose file of hooks may lie in any folder, which is too much to copy unless the hook asks for it. */
function hasRoot({ source: { plugin, scope, path }, written }: Hook): boolean {
  if (!plugin && scope !== 'skill') return false;
  return (
    !!pluginRootOf(path) || basename(path) === 'SKILL.md' || JSON.stringify(written).includes('CLAUDE_PLUGIN_ROOT')
  );
}

/** In the scratch folder. It lies apart from the samples' files, so that it holds only what the case asks for. */
export const SCRATCH_PROJECT = 'project';

/** Git sets these for its own hooks, such as a pre-commit hook that runs the cases. */
const GIT_LOCATIONS = [
  ...['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR', 'GIT_PREFIX'],
  ...['GIT_OBJECT_DIRECTORY', 'GIT_ALTERNATE_OBJECT_DIRECTORIES'],
];

/** The variables with which git finds no repository outside the scratch folder. */
export const confinedGitEnv = (scratch: string): Record<string, string | undefined> => ({
  ...Object.fromEntries(GIT_LOCATIONS.map(name => [name, undefined])),
  GIT_CEILING_DIRECTORIES: absolutePath(scratch, '..'),
});

/** Claude Code keeps whole checkouts there. */
const worktreesOf = (project: string) => join(project, '.claude', 'worktrees');

/** The project's `.claude`, where its scripts are, and the other paths that a case names. */
const pathsToCopy = (project: string, more: readonly string[]) =>
  [...new Set(['.claude', ...more].map(path => absolutePath(join(project, path))))].filter(path => existsSync(path));

/** `state` are files that stay behind, unless `more` names them or a folder of theirs. */
export function makeScratchProject(project: string, folder: string, more: readonly string[], state: string[]): void {
  const missing = more.find(path => !existsSync(join(project, path)));
  if (missing) throw new BadInput(`"scratchProject" names ${missing}, which is not in the project.`);
  const named = more.map(path => absolutePath(join(project, path))).filter(path => path !== project);
  const unnamed = state
    .map(file => absolutePath(project, file))
    .filter(file => !named.some(path => isInside(path, file)));
  const leftOut = new Set([worktreesOf(project), ...unnamed]);
  mkdirSync(folder, { recursive: true });
  // A path within another comes after it, and takes the place of a link that the other has left.
  for (const path of pathsToCopy(project, more).sort((a, b) => a.length - b.length)) {
    const copy = join(folder, relative(project, path));
    if (existsSync(copy) && isInside(folder, realPathOf(copy)) && copy !== folder) continue;
    detach(folder, copy);
    if (isFolder(path) && copy !== folder) rmSync(copy, { recursive: true, force: true });
    copyTree(path, copy, source => leftOut.has(source));
  }
}

/** In the scratch folder. */
export const SCRATCH_HOME = 'home';

/** Makes an empty home in the scratch folder, and gives the variables that lead programs to it. */
export function makeScratchHome(scratch: string): Record<string, string | undefined> {
  const home = join(scratch, SCRATCH_HOME);
  mkdirSync(join(home, '.claude'), { recursive: true });
  const elsewhere = ['CLAUDE_CONFIG_DIR', ...['CONFIG', 'CACHE', 'DATA', 'STATE'].map(kind => `XDG_${kind}_HOME`)];
  return { ...Object.fromEntries(elsewhere.map(name => [name, undefined])), HOME: home, USERPROFILE: home };
}

/** Copies a plugin's or a skill's folder to `to`, unless the scratch project holds it. Gives the copy's path. */
export function copyOfRoot(root: string, to: string, project: string, folder: string, more: readonly string[]): string {
  const inProject = join(folder, relative(project, root));
  const isHeld = pathsToCopy(project, more).some(path => isInside(path, root)) && existsSync(inProject);
  if (isHeld && isInside(folder, realPathOf(inProject))) return inProject;
  copyTree(root, to, source => source === worktreesOf(root) || basename(source) === '.git');
  return to;
}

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
