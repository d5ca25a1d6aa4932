import type { Change } from '../../../configuration/edit/change';
import { child, pathTo, type Node, type Path } from '../../../configuration/tree';

/** Moves a list of groups to an event in the map at `to`, after any groups that the event has. */
export function moveGroups(list: Node, map: Node | undefined, to: Path, event: string): Change[] {
  const existing = child(map, event)?.items;
  if (!existing && list.parent === map) return [{ op: 'rename', path: pathTo(list), key: event }];
  const adding: Change[] = existing
    ? (list.items ?? []).map(({ value }, index) => ({
        op: 'insert',
        path: [...to, event, existing.length + index],
        value,
      }))
    : [{ op: 'set', path: [...to, event], value: list.value }];
  return [...adding, { op: 'remove', path: pathTo(list) }];
}
