import { configure } from '../../core/configuration/configuration';
import type { Source } from '../../core/configuration/hook';
import { distinctBy } from '../../core/group-by';
import { isInside, stepsTo } from '../../core/paths';
import { mismatchOf } from '../../core/running/dry-run/filters';
import type { Report } from '../../core/running/dry-run/report';
import { eventNamed } from '../../core/spec/events';
import { placesOn } from '../machine';
import { tryRegex } from '../regex';
import type { ProjectReader } from './project-reader';

const MOST_NAMED = 3;

/**
 * Where none of the project's hooks fired: its files that had no part in the run, and hold a hook that was perhaps
 * meant. `name` is the path from the project.
 */
export function sourcesLeftOut(
  reader: ProjectReader,
  project: string,
  { event: eventName, handlers, payload }: Report,
  joined: readonly string[],
): (Source & { name: string })[] {
  const event = eventNamed(eventName);
  if (!event || handlers.some(({ counts, file }) => counts && (isInside(project, file) || joined.includes(file))))
    return [];
  const places = placesOn(reader.machine, project, '');
  const tookPart = [...joined, ...handlers.map(({ file }) => file)];
  const sources = configure(project, reader.files(project, { everything: true }))
    .hooks.filter(({ event: on, dropped }) => on === event.name && !dropped)
    .filter(({ source }) => isInside(project, source.path) && !tookPart.includes(source.path))
    .filter(hook => handlers.length === 0 || !mismatchOf(event, hook, payload, places, tryRegex))
    .map(({ source }) => ({ ...source, name: stepsTo(project, source.path) }));
  return distinctBy(sources, ({ path }) => path).slice(0, MOST_NAMED);
}
