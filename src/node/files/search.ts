import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isInside } from '../../core/paths';
import { manifestOf } from './locations';
import { ancestors, type Consult } from './paths';
import { walk } from './walk';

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
