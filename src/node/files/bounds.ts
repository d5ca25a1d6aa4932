import { statSync } from 'node:fs';
import { relative } from 'node:path';
import type { Source } from '../../core/configuration/hook';
import { isInside } from '../../core/paths';
import type { Machine } from '../machine';
import { realPathToBe } from './paths';
import { ignoreFileBeside } from './write';

/** Where writes may land. */
export interface Bounds {
  project: string;
  /** Files and folders that the person named or chose. They may lie anywhere, and be links to anywhere. */
  chosen?: readonly string[];
}

/** The file that a write to this path would change. Throws where links loop or a folder cannot be entered. */
export function realTarget(path: string): string {
  statSync(path, { throwIfNoEntry: false });
  return realPathToBe(path);
}

export function whyOutOfBounds(path: string, { project, chosen = [] }: Bounds): string | undefined {
  if (chosen.some(place => isInside(place, path))) return undefined;
  const target = realTarget(path);
  if (isInside(realTarget(project), target)) return undefined;
  return isInside(project, path)
    ? `${relative(project, path)} leads through a symbolic link to ${target}, which is outside the project.`
    : `${path} is outside the project.`;
}

/**
 * Whether a hook file is the person's own and did not come with the project. To act on one of its hooks is then to
 * choose that file and its scripts, wherever they lead.
 */
export function isOwnSource(
  { path, plugin, repository }: { path: string; plugin?: { root: string }; repository?: string },
  project: string,
  { configDir }: Machine,
): boolean {
  if (repository) return false;
  // A plugin's manifest can name a file anywhere, so it is the plugin's place that counts.
  const place = plugin?.root ?? path;
  return isInside(configDir, place) || !isInside(project, place);
}

/** What an edit of these sources may write outside the project. A repository's files must stay in that repository. */
export function editableOutside(sources: readonly Source[], project: string, machine: Machine): string[] {
  return sources.flatMap(source => {
    const { path, repository } = source;
    if (!repository) return isOwnSource(source, project, machine) ? path : [];
    return [path, ignoreFileBeside(path)].filter(file => !whyOutOfBounds(file, { project: repository }));
  });
}
