import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Source } from '../../core/configuration/hook';
import { isInside } from '../../core/paths';
import type { Machine } from '../machine';
import { checkoutOf, mainCheckoutOf } from './checkout';
import { ancestors, entriesOf, realPathOf, statsOf, type Consult } from './paths';

export const manifestOf = (pluginRoot: string): string => join(pluginRoot, '.claude-plugin', 'plugin.json');

export const dropInFolder = (managedDir: string): string => join(managedDir, 'managed-settings.d');

/** The settings files that Claude Code reads for a project, whether or not they exist. */
export function settingsSources({ configDir, managedDir }: Machine, project: string): Source[] {
  const dropIns = dropInFolder(managedDir);
  const managed = [
    join(managedDir, 'managed-settings.json'),
    ...(entriesOf(dropIns) ?? [])
      .map(({ name }) => name)
      .filter(name => /^[^.].*\.json$/.test(name))
      .sort()
      .map(name => join(dropIns, name)),
  ];
  return [
    { path: join(configDir, 'settings.json'), scope: 'user', format: 'settings' },
    { path: join(project, '.claude', 'settings.json'), scope: 'project', format: 'settings' },
    { path: join(project, '.claude', 'settings.local.json'), scope: 'local', format: 'settings' },
    ...managed.map((path): Source => ({ path, scope: 'managed', format: 'settings', readOnly: true })),
  ];
}

const SWITCHED_OFF = { format: 'switched-off', unread: 'It is switched off in Hookwright.' } as const;

/** Our own files, which keep the hooks that were switched off. */
export function switchedOffSources({ configDir }: Machine, project: string): Source[] {
  return [
    { ...SWITCHED_OFF, path: join(configDir, 'hookwright', 'off.json'), scope: 'user' },
    { ...SWITCHED_OFF, path: join(project, '.claude', 'hookwright', 'off.json'), scope: 'project' },
    { ...SWITCHED_OFF, path: join(project, '.claude', 'hookwright', 'off.local.json'), scope: 'local' },
  ];
}

/** The local settings at the root of the repository around a project, and the hooks that were switched off in them. */
export function repositorySources(repository: string | undefined): Source[] {
  if (!repository) return [];
  const local = { scope: 'local', repository } as const;
  return [
    { ...local, path: join(repository, '.claude', 'settings.local.json'), format: 'settings' },
    { ...local, ...SWITCHED_OFF, path: join(repository, '.claude', 'hookwright', 'off.local.json') },
  ];
}

/** Files in which people put hooks, and from which Claude Code never takes any. */
export function unreadSources({ configDir }: Machine, project: string): Source[] {
  const never = (scope: Source['scope'], folder: string, ...names: string[]) =>
    names.map((name): Source => ({
      path: join(folder, name),
      scope,
      format: 'settings',
      unread: `Claude Code never reads hooks from ${basename(folder)}/${name}. They belong in settings.json.`,
    }));
  return [
    ...never('project', join(project, '.claude'), 'hooks.json', 'hooks/hooks.json'),
    ...never('user', configDir, 'hooks.json', 'hooks/hooks.json', 'settings.local.json'),
  ];
}

/** The root of the plugin that a file is part of. A plugin needs no manifest. */
export function pluginRootOf(path: string): string | undefined {
  if (basename(path) === 'hooks.json' && basename(dirname(path)) === 'hooks') return dirname(dirname(path));
  const owner = ancestors(path).find(folder => basename(folder) === '.claude' || existsSync(manifestOf(folder)));
  return owner && basename(owner) !== '.claude' ? owner : undefined;
}

/**
 * The projects in which a file's hooks can be run: the one that holds it, or all of them for a file of the user's.
 * A repository's local settings belong to its open subfolders and worktrees, unless the root is open too.
 * With no folder open, that is the home folder, as for a Claude Code started there.
 */
export function projectsFor(path: string, folders: readonly string[], machine: Machine): string[] {
  const everywhere = folders.length > 0 ? [...folders] : [machine.home];
  if (isInside(machine.configDir, path) || isInside(machine.managedDir, path)) return everywhere;
  const dotClaude = ancestors(path).find(folder => basename(folder) === '.claude');
  const holder = dotClaude ? dirname(dotClaude) : ancestors(path).find(folder => folders.includes(folder));
  if (!holder) return everywhere;
  const readsFromAbove = (folder: string) =>
    repositorySources(repositoryAround(machine, folder)).some(source => source.path === path);
  const readers = folders.includes(holder) || !path.endsWith('.local.json') ? [] : folders.filter(readsFromAbove);
  return readers.length > 0 ? readers : [holder];
}

/** Whether a file is a skill or part of a plugin by its name and place, wherever the project is. */
export function standsAlone(path: string): boolean {
  // Other tools keep files of the same names in dot folders of their own, such as .cursor and .github.
  const foreign = ancestors(path)
    .slice(0, 3)
    .some(folder => /^\.(?!claude)/.test(basename(folder)));
  const tail = `/${basename(dirname(path))}/${basename(path)}`;
  if (/\/(SKILL\.md|hooks\/hooks\.json|\.claude-plugin\/plugin\.json)$/.test(tail)) return !foreign;
  const root = path.endsWith('.md') ? pluginRootOf(path) : undefined;
  return !!root && ['agents', 'commands'].some(folder => isInside(join(root, folder), path));
}

/** The root of the repository whose local settings apply in a project besides its own: in a subfolder or a worktree. */
export function repositoryAround({ platform, home }: Machine, project: string, consult?: Consult): string | undefined {
  const checkout = platform === 'win32' ? undefined : checkoutOf(project, consult);
  const root = checkout && mainCheckoutOf(checkout, consult);
  if (!root || root === realPathOf(project) || root === realPathOf(home)) return undefined;
  const owners = ['.', '.git', '.claude'].flatMap(name => statsOf(join(root, name), lstatSync)?.uid ?? []);
  if (owners.some(uid => uid !== process.getuid?.())) return undefined;
  // An editor knows the file by the path through which the project was opened.
  return ancestors(project).find(folder => realPathOf(folder) === root) ?? root;
}
