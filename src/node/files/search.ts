import { existsSync, type Dirent, type readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { globSync, type GlobOptions } from 'tinyglobby';
import type { Source } from '../../core/configuration/hook';
import { below, isInside } from '../../core/paths';
import type { Machine } from '../machine';
import { manifestOf } from './locations';
import { ancestors, entriesOf, realPathOf, type Consult } from './paths';

const FOREIGN = ['**/node_modules', '**/vendor'];
const MARKDOWN = ['**/*.md', '**/.*.md'];

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function componentFiles(folder: string, consult?: Consult): string[] {
  const inside = (kind: string, patterns: string[]) =>
    walk(join(folder, kind), patterns, { deep: 4, ignore: FOREIGN, consult }).map(path => join(folder, kind, path));
  return [...inside('agents', MARKDOWN), ...inside('commands', MARKDOWN), ...inside('skills', ['*/SKILL.md'])];
}

/** The roots of plugins being written in a project, down to three folders deep. */
export function pluginRoots(project: string, consult?: Consult): string[] {
  const options = { deep: 3, ignore: FOREIGN, onlyDirectories: true, links: false };
  // To the library, ** does not match a dot folder at the very top.
  const roots = walk(project, ['.claude-plugin', '**/.claude-plugin', '**/hooks'], options).flatMap(path => {
    const root = join(project, dirname(path));
    const mark = basename(path) === 'hooks' ? join(root, 'hooks', 'hooks.json') : manifestOf(root);
    if (!existsSync(mark)) return [];
    consult?.(mark);
    return root;
  });
  // A new plugin is likeliest at the top or beside another. Every folder of a project would be too many to watch.
  for (const folder of [project, ...roots.flatMap(ancestors)]) if (isInside(project, folder)) consult?.(folder);
  return [...new Set(roots)].sort();
}

/** The scripts in a folder, by their paths from it. */
export const scriptFiles = (folder: string): string[] =>
  walk(folder, ['**/*.{sh,bash,py,js,cjs,mjs,ts,rb,ps1}'], { deep: 2, ignore: FOREIGN });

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

export interface WalkOptions extends Pick<GlobOptions, 'deep' | 'dot' | 'ignore' | 'onlyDirectories'> {
  /** False leaves out links, and what lies behind them. */
  links?: boolean;
  /** For the folders and links whose change could change the result. */
  consult?: Consult;
}

/**
 * The paths that match, from the folder, in order. What can be reached in several ways is given once, by its own path
 * if it has one that matches.
 */
export function walk(folder: string, patterns: string[], { links = true, consult, ...rest }: WalkOptions): string[] {
  consult?.(folder);
  if (!existsSync(folder)) return [];
  const options = { ...rest, cwd: folder, expandDirectories: false };
  const find = (followSymbolicLinks: boolean) => {
    const fs = { readdirSync: listingOnce(folder, consult) as unknown as typeof readdirSync };
    return globSync(patterns, { ...options, fs, followSymbolicLinks }).sort();
  };
  if (!links) return find(false);

  const byTarget = new Map<string, string>();
  for (const path of [...find(false), ...find(true)]) {
    const target = realPathOf(join(folder, path));
    if (!byTarget.has(target)) byTarget.set(target, path);
  }
  return [...byTarget.values()].sort();
}

/**
 * The library notices a cycle only below a link that it has followed, so twenty links to `.` cost it 400 listings, and
 * a link to `/` the whole disk. This lists no folder twice, and none that lies above the start.
 */
function listingOnce(start: string, consult?: Consult): (folder: string) => Dirent[] {
  const listed = new Set<string>();
  const starts = [start, dirname(start)].map(realPathOf);
  return folder => {
    const real = realPathOf(folder);
    const isAbove = starts.some(path => path !== real && isInside(real, path));
    if (isAbove || listed.has(real)) return [];
    listed.add(real);

    consult?.(real);
    const entries = entriesOf(real) ?? [];
    for (const entry of entries) if (entry.isSymbolicLink()) consult?.(join(real, entry.name));
    return entries;
  };
}
