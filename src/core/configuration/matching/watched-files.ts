import type { Hook } from '../hook';
import { isInside, pathFrom } from '../../paths';
import { eventNamed } from '../../spec/events';

/** What a FileChanged matcher has watched: each part, as a literal path. A backslash at its start is dropped. */
const watchedPaths = (matcher = ''): string[] =>
  matcher
    .split('|')
    .map(part => part.trim().replace(/^\\/, ''))
    .filter(Boolean);

/** The parts that were written as names, and not as patterns, which name no file that anyone has. */
export const watchedNames = (matcher?: string): string[] =>
  watchedPaths(matcher).filter(path => !/[$*+?^()[\]{}]|\\\./.test(path));

export const watchesFiles = ({ event }: Hook): boolean => eventNamed(event)?.matcher?.watches === true;

/** Whether the hook gets a chance to answer with `watchPaths`. */
export const canAddWatchPaths = (hook: Hook): boolean =>
  !!eventNamed(hook.event)?.outputs?.watchPaths && (!watchesFiles(hook) || watchedNames(hook.matcher).length > 0);

/** Whether a hook's matcher names the file, or a folder above it, from one of these folders. */
export function isWatchedBy(hook: Hook, file: string, folders: string[]): boolean {
  const paths = watchesFiles(hook) ? watchedPaths(hook.matcher) : [];
  return paths.some(path => folders.some(folder => isInside(pathFrom(folder, path), file)));
}
