import type { Hook } from '../../configuration/hook';
import { canAddWatchPaths, isWatchedBy, watchesFiles } from '../../configuration/matching/watched-files';
import type { JsonObject } from '../../spec/shape';
import { workingFolder } from './filters';
import type { Places } from './samples';

/** FileChanged fires only for a file that is watched. `loaded` are the hooks of all events that are in force. */
export function unwatched(
  hook: Hook,
  loaded: readonly Hook[],
  payload: JsonObject,
  { project, scratch }: Places,
): { skipped?: string; assumes?: string } {
  const file = payload.file_path;
  if (!watchesFiles(hook) || typeof file !== 'string') return {};
  // A sample's file lies in the scratch folder, in place of the project's.
  const folders = [project, workingFolder(payload, project), scratch];
  if ([hook, ...loaded].some(other => isWatchedBy(other, file, folders))) return {};
  const cause = 'Claude Code watches the literal names in FileChanged matchers, and none names this file';
  return loaded.some(other => other !== hook && canAddWatchPaths(other))
    ? { assumes: `${cause}. This holds only if a hook adds it with "watchPaths".` }
    : { skipped: `${cause}. List the files by name, as in ".env|package.json".` };
}
