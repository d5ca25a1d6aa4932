import type { Change, Verbatim } from '../../configuration/edit/change';
import { itemSpan, verbatimOf } from '../../configuration/edit/verbatim';
import type { HookFile } from '../../configuration/hook-file';
import { pathTo, type Node, type Path } from '../../configuration/tree';
import { changesTo, mergedByFile, type FileChanges } from './intent';
import { areAlike, placesIn, type Lineup, type LineupGroup, type LineupPlace } from './lineup';
import { nameIn, ORIGIN, type GroupText, type Origin } from './off-store';
import { addGroup } from './placement';

interface Member {
  inFile: boolean;
  text?: Verbatim;
}

const indexInFile = <T extends Member>(list: T[], member: T) =>
  list.slice(0, list.indexOf(member)).filter(({ inFile }) => inFile).length;

export const groupPath = ({ block, groups }: Lineup, group: LineupGroup): Path => [
  ...(block ? pathTo(block.entry.node) : []),
  indexInFile(groups, group),
];

const slotPath = ({ lineup, group, slot }: LineupPlace) => [
  ...groupPath(lineup, group),
  'hooks',
  indexInFile(group.slots, slot),
];

const neighbours = <T>(list: T[], member: T) => [-1, 1].map(by => list[list.indexOf(member) + by]);

/** The gap beside a neighbour that is out of the file is not in the file either: that neighbour keeps it. */
function withTrueGaps<T extends Member>(list: T[], member: T, text: GroupText): GroupText {
  const [previous, next] = neighbours(list, member);
  return {
    ...text,
    ...(previous?.inFile === false && { before: previous.text?.after }),
    ...(next?.inFile === false && { after: next.text?.before }),
  };
}

/** A gap comes back once what stands on both sides of it is in the file. */
function withDueGaps<T extends Member>(list: T[], member: T, text: string): Verbatim {
  const [previous, next] = neighbours(list, member);
  return {
    text,
    before: previous?.inFile === false ? undefined : member.text?.before,
    after: next?.inFile === false ? undefined : member.text?.after,
  };
}

/** Takes a handler out of the file, and its group with its last one, and notes how they were written. */
export function takeOut(place: LineupPlace): Change {
  const { lineup, group, slot } = place;
  const { text } = lineup.file;
  const [node, groupNode] = [slot.site?.node, group.node] as [Node, Node];
  const [inner, outer] = [itemSpan(text, node), itemSpan(text, groupNode)];
  // Through a YAML alias, a group's handlers are written somewhere else.
  const isInside = outer.start <= inner.start && inner.end <= outer.end;
  slot.text = isInside ? withTrueGaps(group.slots, slot, verbatimOf(text, node)) : { text: '' };
  slot.inFile = false;
  if (group.slots.some(({ inFile }) => inFile)) return { op: 'cut', path: slotPath(place) };

  const around = isInside && { text: text.slice(outer.start, inner.start), tail: text.slice(inner.end, outer.end) };
  group.text = withTrueGaps(lineup.groups, group, { ...verbatimOf(text, groupNode), ...around });
  group.inFile = false;
  return { op: 'cut', path: groupPath(lineup, group) };
}

/** Puts a handler into the file at its place, with its group if that is out. */
export function putIn(place: LineupPlace): Change {
  const { lineup, group, slot } = place;
  slot.inFile = true;
  if (group.inFile) {
    const verbatim = slot.text && withDueGaps(group.slots, slot, slot.text.text);
    return { op: 'insert', path: slotPath(place), value: slot.value, verbatim };
  }
  group.inFile = true;
  const value = { ...group.fields, hooks: [slot.value] };
  if (!lineup.block) return addGroup(lineup.file, lineup.key, value);
  const text = group.text && slot.text && group.text.text + slot.text.text + (group.text.tail ?? '');
  const verbatim = text ? withDueGaps(lineup.groups, group, text) : undefined;
  return { op: 'insert', path: groupPath(lineup, group), value, verbatim };
}

/** Takes a slot out of the lineup, and its group if that is then empty. */
export function dropSlot({ lineup, group, slot }: LineupPlace): void {
  group.slots = group.slots.filter(other => other !== slot);
  if (group.slots.length === 0) lineup.groups = lineup.groups.filter(other => other !== group);
}

export function originAt({ lineup, group, slot }: LineupPlace, store: HookFile): Origin {
  const origin: Origin = {
    file: nameIn(store, lineup.file),
    map: lineup.map || undefined,
    group: lineup.groups.indexOf(group),
    handler: group.slots.indexOf(slot),
    lookalikes: lineup.groups.filter(other => other !== group && other.inFile && areAlike(group, other)).length,
    handlerText: slot.text ?? { text: '' },
    groupText: group.inFile ? undefined : group.text,
  };
  // Without the fields that are undefined.
  return JSON.parse(JSON.stringify(origin)) as Origin;
}

/** Brings the stored hooks into line with a lineup that has changed. */
export function restate(lineup: Lineup): FileChanges[] {
  const updates = placesIn([lineup]).flatMap(place => {
    const { store, site, inFile } = place.slot;
    if (!store || !site || inFile) return [];
    return changesTo(store, [{ op: 'set', path: [...pathTo(site.group.node), ORIGIN], value: originAt(place, store) }]);
  });
  return mergedByFile(updates);
}
