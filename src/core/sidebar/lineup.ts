import type { Verbatim } from '../config/edit/change';
import type { HookFile, HookSite } from '../config/hook-file';
import type { EventBlock } from '../config/read-events';
import { child, type Node } from '../config/tree';
import { groupBy } from '../group-by';
import { isObject, type JsonObject } from '../spec/shape';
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

/** Puts stored hooks at their positions: first the groups that are out of the file, then the handlers. */
function weave(groups: LineupGroup[], stored: Stored[]): void {
  const inFile = [...groups];
  const hooks = stored
    .toSorted((a, b) => a.origin.group - b.origin.group || a.origin.handler - b.origin.handler)
    .map(hook => {
      const fields = fieldsOf(hook.site.group.node);
      const alike = inFile.filter(group => areAlike({ fields }, group));
      return { ...hook, fields, candidates: alike.length > hook.origin.lookalikes ? alike : [] };
    });

  const outOfFile = hooks.filter(({ candidates }) => candidates.length === 0);
  for (const members of groupBy(outOfFile, ({ origin, fields }) => `${origin.group} ${signature(fields)}`).values()) {
    const { fields, origin } = members[0] as (typeof hooks)[number];
    const group: LineupGroup = { fields, slots: [], inFile: false, text: origin.groupText };
    insertAt(groups, origin.group, group);
    for (const member of members) member.candidates = [group];
  }
  for (const { site, store, origin, candidates } of hooks) {
    const distance = (group: LineupGroup) => Math.abs(groups.indexOf(group) - origin.group);
    const nearest = candidates.reduce((best, group) => (distance(group) < distance(best) ? group : best));
    const slot = { value: site.node.value, inFile: false, site, store, text: origin.handlerText };
    insertAt(nearest.slots, origin.handler, slot);
  }
}

/** Of two that claim one position, the one that was switched off first comes first. */
function insertAt<T extends { inFile: boolean }>(list: T[], position: number, item: T): void {
  const afterLastOut = list.findLastIndex(other => !other.inFile) + 1;
  list.splice(Math.max(position, afterLastOut), 0, item);
}

export interface Place {
  lineup: Lineup;
  group: LineupGroup;
  slot: Slot;
}

export const placesIn = (lineups: Lineup[]): Place[] =>
  lineups.flatMap(lineup => lineup.groups.flatMap(group => group.slots.map(slot => ({ lineup, group, slot }))));

export const placeOf = (lineups: Lineup[], id: string | undefined): Place | undefined =>
  placesIn(lineups).find(({ slot }) => slot.site && slot.site.hook.id === id);
