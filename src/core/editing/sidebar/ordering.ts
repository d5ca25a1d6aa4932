import { EditRefused, type Change } from '../../configuration/edit/change';
import { verbatimOf } from '../../configuration/edit/verbatim';
import { hookName, sourceLabel, type Draft } from '../../configuration/hook';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import { branchOf } from '../../spec/events';
import { changesTo, mergedByFile, type FileChanges, type Intent } from './intent';
import {
  areAlike,
  lineupsOf,
  placeOf,
  placesIn,
  type Lineup,
  type LineupGroup,
  type LineupPlace,
  type Slot,
} from './lineup';
import { dropSlot, groupPath, putIn, restate, takeOut } from './lineup-changes';
import { listHooks } from './listing';
import { isStore } from './off-store';
import { removeHandler } from './placement';

/** Moves a hook past one row of the list, or says why it cannot. */
export function shift(files: readonly HookFile[], { id, by, past }: Extract<Intent, { kind: 'shift' }>): FileChanges[] {
  const listed = listHooks(files);
  const branch = ({ listedUnder, site }: (typeof listed)[number]) =>
    `${listedUnder} ${branchOf(listedUnder, site.hook.matcher)}`;
  const own = listed.find(({ site }) => site.hook.id === id);
  const rows = listed.filter(row => own && branch(row) === branch(own));
  const next = past ? rows.find(({ site }) => site.hook.id === past) : own && rows[rows.indexOf(own) + by];
  if (!next) throw new EditRefused(`This hook is already the ${by < 0 ? 'first' : 'last'} of its branch.`);

  const lineups = lineupsOf(files);
  const [from, to] = [placeOf(lineups, id), placeOf(lineups, next.site.hook.id)];
  const cannot = (why: string) => new EditRefused(`This hook cannot move past ${hookName(next.site.hook)}, ${why}.`);
  if (next.home && next.home !== own?.home) throw cannot(`which is in another file (${sourceLabel(next.home.source)})`);
  if (!from || from.lineup !== to?.lineup) throw cannot('since the two are not in the same list of their file');
  const first = by > 0 ? holdBranch(from) : [];
  const changes = moveGroup(from, to, by) ?? moveHandler(from, to, by);
  if (!changes) throw cannot('whose group has other fields than its own');
  return [changesTo(from.lineup.file, [...first, ...changes]), ...restate(from.lineup)];
}

const beside = <T>(list: T[], neighbour: T, by: -1 | 1, item: T) =>
  list.toSpliced(list.indexOf(neighbour) + (by < 0 ? 0 : 1), 0, item);

/** A hook that has a group to itself keeps it, where the move ends at the edge of a group. */
function moveGroup({ lineup, group }: LineupPlace, to: LineupPlace, by: -1 | 1): Change[] | undefined {
  if (group.slots.length > 1 || to.group.slots.at(by < 0 ? 0 : -1) !== to.slot) return undefined;
  return relocate(lineup, group, to.group, by);
}

/** A branch is listed where its first group is. Before that group leaves, the next one comes up to take its place. */
function holdBranch({ lineup, group }: LineupPlace): Change[] {
  const branch = ({ slots }: LineupGroup) => branchOf(lineup.key, slots[0]?.site?.hook.matcher);
  const [first, second] = lineup.groups.filter(other => branch(other) === branch(group));
  return first === group && group.slots.length === 1 && second ? relocate(lineup, second, group, 1) : [];
}

function relocate(lineup: Lineup, group: LineupGroup, neighbour: LineupGroup, by: -1 | 1): Change[] {
  const oldPath = groupPath(lineup, group);
  const others = lineup.groups.filter(other => other !== group);
  lineup.groups = beside(others, neighbour, by, group);
  const path = groupPath(lineup, group);
  if (!group.node || path.at(-1) === oldPath.at(-1)) return [];
  const { text } = verbatimOf(lineup.file.text, group.node);
  return [
    { op: 'cut', path: oldPath },
    { op: 'insert', path, value: group.node.value, verbatim: { text } },
  ];
}

function moveHandler(from: LineupPlace, to: LineupPlace, by: -1 | 1): Change[] | undefined {
  if (!areAlike(from.group, to.group)) return undefined;
  const { slot } = from;
  const removal = slot.inFile ? takeOut(from) : undefined;
  // The gaps around it belong to its old place.
  slot.text &&= { text: slot.text.text };
  dropSlot(from);
  to.group.slots = beside(to.group.slots, to.slot, by, slot);
  return removal ? [removal, putIn({ ...to, slot })] : [];
}

/** Adds a hook right after its original, if it belongs in the same group. */
export function addCopy(files: readonly HookFile[], draft: Draft, originalId?: string): FileChanges[] | undefined {
  const original = listHooks(files).find(({ site }) => site.hook.id === originalId);
  const isSamePlace =
    original?.home?.source.path === draft.file &&
    original.listedUnder === draft.event &&
    (original.site.hook.matcher ?? '') === draft.matcher;
  const place = isSamePlace && !original.home?.source.unread && placeOf(lineupsOf(files), originalId);
  if (!place) return undefined;
  const slot: Slot = { value: draft.handler, inFile: false };
  place.group.slots = beside(place.group.slots, place.slot, 1, slot);
  return [changesTo(place.lineup.file, [putIn({ ...place, slot })]), ...restate(place.lineup)];
}

/** Takes a hook out for good. The switched-off hooks around it keep their places, and their event stays for them. */
export function remove(files: readonly HookFile[], file: HookFile, site: HookSite, prune = true): FileChanges[] {
  const place = placeOf(lineupsOf(files), site.hook.id);
  if (!place || placesIn([place.lineup]).every(({ slot }) => slot.inFile))
    return [changesTo(file, [removeHandler(site, prune)])];
  const removal = isStore(file) ? removeHandler(site, true) : takeOut(place);
  dropSlot(place);
  return mergedByFile([...restate(place.lineup), changesTo(file, [removal])]);
}
