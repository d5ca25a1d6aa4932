import { basename } from 'pathe';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused, type Change } from '../../configuration/edit/change';
import { readHookFile, type HookFile, type HookSite } from '../../configuration/hook-file';
import { pathTo } from '../../configuration/tree';
import { changesTo, mergedByFile, type FileChanges } from './intent';
import { lineupsOf, placeOf } from './lineup';
import { originAt, putIn, restate, takeOut } from './lineup-changes';
import { whyLocked } from './locks';
import { checkVersion, headerFor, homeOf, homePath, mayKeep, nameIn, newHomesFor, ORIGIN, storeFor } from './off-store';
import { addGroup, removeHandler } from './placement';

const OUT_OF_PLACE = 'This hook is out of place, and does not run as it is. Fix it or delete it.';

export function switchOff(files: readonly HookFile[], file: HookFile, site: HookSite): FileChanges[] {
  const store = storeFor(files, file);
  checkVersion(store);
  const place = placeOf(lineupsOf(files), site.hook.id);
  if (!place?.slot.inFile) throw new EditRefused(place ? 'This hook is already off.' : OUT_OF_PLACE);
  // The emptied event stays, so that the hook comes back to the same place.
  const removal = takeOut(place);
  const stored = { ...place.group.fields, hooks: [site.node.value], [ORIGIN]: originAt(place, store) };
  const changes = [...headerFor(store), addGroup(store, place.lineup.key, stored)];
  return mergedByFile([...restate(place.lineup), changesTo(store, changes), changesTo(file, [removal])]);
}

/** `newHome` is for a hook whose file is gone. */
export function switchOn(files: readonly HookFile[], store: HookFile, site: HookSite, newHome?: string): FileChanges[] {
  const place = placeOf(lineupsOf(files), site.hook.id);
  if (place?.slot.inFile) throw new EditRefused('This hook is already on.');
  checkVersion(store);
  if (!place && newHome) return switchOnElsewhere(files, store, site, newHome);
  if (!place) throw new EditRefused(whyStranded(files, store, site));
  const adding = changesTo(place.lineup.file, [putIn(place)]);
  return mergedByFile([adding, ...restate(place.lineup), changesTo(store, [removeHandler(site, true)])]);
}

function whyStranded(files: readonly HookFile[], store: HookFile, site: HookSite): string {
  const path = homePath(store, site);
  if (!mayKeep(files, store, path))
    return `This project's ${basename(store.source.path)} would put the hook into ${path}, which is outside the project, so nothing was written. If you want it there, add it yourself.`;
  if (!homeOf(files, store, site)) return `${path} is not one of this project's hook files.`;
  return whyLocked(store) ?? OUT_OF_PLACE;
}

/** The other hooks from the same file follow it, still off, so that they keep their order. */
function switchOnElsewhere(files: readonly HookFile[], store: HookFile, site: HookSite, path: string): FileChanges[] {
  const home = newHomesFor(files, store, site).find(({ source }) => source.path === path);
  if (!home) throw new EditRefused(`${path} cannot take this hook.`);
  const redirect = store.sites
    .filter(other => homePath(store, other) === homePath(store, site))
    .map(({ group }): Change => ({
      op: 'set',
      path: [...pathTo(group.node), ORIGIN, 'file'],
      value: nameIn(store, home),
    }));
  const redirected = readHookFile(store.source, { text: applyChanges(store.text, 'json', redirect) });
  const sameSite = redirected.sites[store.sites.indexOf(site)] as HookSite;
  return switchOn(files.with(files.indexOf(store), redirected), redirected, sameSite).map(planned =>
    planned.path === store.source.path ? changesTo(store, [...redirect, ...planned.changes]) : planned,
  );
}
