import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { globSync, type GlobOptions } from 'tinyglobby';

const find = (patterns: string[], cwd: string, options?: GlobOptions) =>
  globSync(patterns, { cwd, expandDirectories: false, ...options })
    .map(path => resolve(cwd, path))
    .sort();

/** The skills, commands and agents in a `.claude` folder or a plugin. */
export function componentFiles(folder: string): string[] {
  return existsSync(folder)
    ? find(['skills/*/SKILL.md', 'commands/**/*.md', 'agents/**/*.md'], folder, { deep: 5 })
    : [];
}

/** The roots of plugins being written in a project, down to three folders deep. */
export function pluginRoots(project: string): string[] {
  // tinyglobby's `**/` does not lead into a dot folder at the top.
  const patterns = ['.claude-plugin/plugin.json', '**/.claude-plugin/plugin.json', '**/hooks/hooks.json'];
  const ignore = ['**/node_modules/**', '**/vendor/**'];
  const markers = find(patterns, project, {
    deep: 4,
    ignore,
    followSymbolicLinks: false,
  });
  return [...new Set(markers.map(marker => dirname(dirname(marker))))];
}

/** The scripts in a folder, by their paths from it. */
export function scriptFiles(folder: string): string[] {
  const options = { cwd: folder, deep: 2, ignore: ['**/node_modules/**'] };
  return globSync('**/*.{sh,bash,py,js,mjs,cjs,ts,rb,ps1}', options).sort();
}
