import type { Verbatim } from '../../configuration/edit/change';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import type { EventBlock } from '../../configuration/read-events';
import { child, type Node } from '../../configuration/tree';
import { groupBy } from '../../group-by';
import { isObject, type JsonObject } from '../../spec/shape';
import { whyLocked } from './locks';
import { homeOf, isKnownVersion, isStore, ORIGIN, originOf, type GroupText, type Origin } from './off-store';
import { isRegular } from './placement';

/** A handler's place in its group. */
export interface Slot {
  value: unknown;
  inFile: boolean;
  /** Where it was read: in the file or, with `store`, there. */
  site?: HookSite;
  store?: HookFile;
  text?: Verbatim;
}

export interface LineupGroup {
  /** As written, of which `hooks` only marks a place among the keys. */
  fields: JsonObject;
  slots: Slot[];
  inFile: boolean;
  node?: Node;
  text?: GroupText;
}

/**
 * One event of one file as it would be with all its hooks on. The list shows this order. An edit changes a fresh
 * lineup in place, and the stores are then brought into line with it.
 */
export interface Lineup {
  file: HookFile;
  key: string;
  map: number;
  block?: EventBlock;
  groups: LineupGroup[];
}

interface Stored {
  store: HookFile;
  site: HookSite;
  home: HookFile;
  origin: Origin;
}

const fieldsOf = ({ value }: Node): JsonObject =>
  Object.fromEntries(Object.entries(isObject(value) ? value : {}).filter(([key]) => key !== ORIGIN));
const signature = (fields: JsonObject) => JSON.stringify({ ...fields, hooks: undefined });

/** A handler means the same in either group. */
export const areAlike = (one: Pick<LineupGroup, 'fields'>, other: LineupGroup): boolean =>
  Array.isArray(other.fields.hooks) && signature(one.fields) === signature(other.fields);

/** Every regular hook has a slot in one of these, unless it is off and its file is gone. */
export function lineupsOf(files: readonly HookFile[]): Lineup[] {
  const stored = files
    .filter(file => isStore(file) && isKnownVersion(file) && !whyLocked(file))
    .flatMap(store =>
      store.sites.filter(isRegular).flatMap((site): Stored[] => {
        const home = homeOf(files, store, site);
        return home ? [{ store, site, home, origin: originOf(store, site) }] : [];
      }),
    );
  return files.filter(file => !isStore(file)).flatMap(file => lineupsIn(file, stored));
}

function lineupsIn(file: HookFile, stored: Stored[]): Lineup[] {
  const sites = new Map(file.sites.map(site => [site.node, site]));
  const lists = file.blocks.filter(({ entry }) => entry.node.items && entry.node.parent?.parent);
  const lineups = [...groupBy(lists, block => block.entry.key)].flatMap(([key, blocks]) =>
    blocks.map((block, map): Lineup => {
      const groups = block.groups.map(({ node }) => {
        const handlers = child(node, 'hooks')?.items ?? [];
        const slots = handlers.map(item => ({ value: item.value, inFile: true, site: sites.get(item) }));
        return { fields: fieldsOf(node), slots, inFile: true, node };
      });
      return { file, key, map, block, groups };
    }),
  );
  const lineupFor = ({ site, origin }: Stored) => {
    const { key } = site.block.entry;
    const ofEvent = lineups.filter(lineup => lineup.key === key);
    const lineup = ofEvent[origin.map ?? 0] ?? ofEvent[0] ?? { file, key, map: 0, groups: [] };
    if (ofEvent.length === 0) lineups.push(lineup);
    return lineup;
  };
  const own = stored.filter(({ home }) => home === file);
  for (const [lineup, hooks] of groupBy(own, lineupFor)) weave(lineup.groups, hooks);
  return lineups;
}

const slotOf = ({ site, store, origin }: Stored): Slot => ({
  value: site.node.value,
  inFile: false,
  site,
  store,
  text: origin.handlerText,
});

function weave(groups: LineupGroup[], stored: Stored[]): void {
  // An entry without its text counts only what was in the file when it left, so the last to leave goes back first.
  for (const hook of stored.filter(({ origin }) => !origin.handlerText).reverse())
    addSlot(groups, groupsFor(hook, groups) ?? [addOwnGroup(groups, hook)], hook);

  const inOrder = stored
    .filter(({ origin }) => origin.handlerText)
    .sort((a, b) => a.origin.group - b.origin.group || a.origin.handler - b.origin.handler);
  const inFile = groups.filter(group => group.inFile);
  const candidates = new Map(inOrder.map(hook => [hook, groupsFor(hook, inFile)]));
  // Groups first, so that each has its true position when the handlers look for theirs.
  const withoutGroup = inOrder.filter(hook => !candidates.get(hook));
  const sameGroup = ({ origin, site }: Stored) => `${origin.group} ${signature(fieldsOf(site.group.node))}`;
  for (const members of groupBy(withoutGroup, sameGroup).values()) {
    const group = addOwnGroup(groups, members[0] as Stored);
    for (const member of members) candidates.set(member, [group]);
  }
  for (const [hook, among = []] of candidates) addSlot(groups, among, hook);
}

/** The groups with a stored hook's fields, if its own is among them. */
function groupsFor({ site, origin }: Stored, groups: LineupGroup[]): LineupGroup[] | undefined {
  const fields = fieldsOf(site.group.node);
  const alike = groups.filter(group => areAlike({ fields }, group));
  return alike.length > origin.lookalikes ? alike : undefined;
}

function addOwnGroup(groups: LineupGroup[], { site, origin }: Stored): LineupGroup {
  const group = { fields: fieldsOf(site.group.node), slots: [], inFile: false, text: origin.groupText };
  groups.splice(origin.group, 0, group);
  return group;
}

function addSlot(groups: LineupGroup[], candidates: LineupGroup[], hook: Stored): void {
  const distance = (group: LineupGroup) => Math.abs(groups.indexOf(group) - hook.origin.group);
  const nearest = candidates.reduce((best, group) => (distance(group) < distance(best) ? group : best));
  nearest.slots.splice(hook.origin.handler, 0, slotOf(hook));
}

export interface LineupPlace {
  lineup: Lineup;
  group: LineupGroup;
  slot: Slot;
}

export const placesIn = (lineups: Lineup[]): LineupPlace[] =>
  lineups.flatMap(lineup => lineup.groups.flatMap(group => group.slots.map(slot => ({ lineup, group, slot }))));

export const placeOf = (lineups: Lineup[], id: string | undefined): LineupPlace | undefined =>
  placesIn(lineups).find(({ slot }) => slot.site && slot.site.hook.id === id);
