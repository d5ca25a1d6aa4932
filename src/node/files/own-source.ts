import type { Machine } from '../machine';
import { isInside } from './locations';

/**
 * Whether a hook file is the person's own and did not come with the project. To act on one of its hooks is then to
 * choose that file and its scripts, wherever they lead.
 */
export function isOwnSource(
  { path, plugin }: { path: string; plugin?: { root: string } },
  project: string,
  { configDir }: Machine,
): boolean {
  // A plugin's manifest can name a file anywhere, so it is the plugin's place that counts.
  const place = plugin?.root ?? path;
  return isInside(configDir, place) || !isInside(project, place);
}
