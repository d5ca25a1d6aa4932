import type { Source } from '../../core/configuration/source';
import { isInside } from '../../core/paths';
import type { Machine } from '../machine';
import { whyOutOfBounds } from './bounds';
import { ignoreFileBeside } from './keep-out-of-git';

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
