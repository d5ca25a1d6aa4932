import { dirname, isAbsolute, relative, resolve } from 'pathe';
import { EditRefused, pathTo, type Change } from '../config/edit/change';
import type { HookFile, HookSite } from '../config/hook-file';
import { child, type Node } from '../config/tree';
import { isObject, type JsonObject } from '../spec/shape';
import { changesTo, type FileChanges } from './intent';
import { addGroup, blockFor, isRegular, removeHandler } from './placement';

export const SWITCHED_OFF_VERSION = 1;
/** The key, on a stored group, that says where its one hook came from. */
const ORIGIN = 'switchedOffFrom';

interface Origin {
  /** Relative to the folder that holds `hookwright/`. */
  file: string;
  group: number;
  handler: number;
  /** How many groups with the same fields were not its own, so that it does not come back into one of those. */
  lookalikes: number;
}

const baseOf = (store: HookFile) => dirname(dirname(store.source.path));

function fieldsOf(group: Node): string {
  const fields = Object.entries(isObject(group.value) ? group.value : {});
  return JSON.stringify(fields.filter(([key]) => key !== 'hooks' && key !== ORIGIN));
}

function checkVersion({ root, source }: HookFile): void {
  if (root && child(root, 'version')?.value !== SWITCHED_OFF_VERSION) {
    throw new EditRefused(
      `${source.path} is not in the format that this Hookwright knows (version ${SWITCHED_OFF_VERSION}).`,
    );
  }
}

export function switchOff(file: HookFile, site: HookSite, store: HookFile): FileChanges[] {
  checkVersion(store);
  if (!isRegular(site))
    throw new EditRefused('This hook is out of place, and does not run as it is. Fix it or delete it.');
  const { node, group, block } = site;
  const origin: Origin = {
    file: relative(baseOf(store), file.source.path),
    group: block.groups.indexOf(group),
    handler: node.parent?.items?.indexOf(node) ?? 0,
    lookalikes: block.groups.filter(other => other !== group && fieldsOf(other.node) === fieldsOf(group.node)).length,
  };
  const stored = { ...(group.node.value as JsonObject), hooks: [node.value], [ORIGIN]: origin };
  const header: Change[] = store.root ? [] : [{ op: 'set', path: ['version'], value: SWITCHED_OFF_VERSION }];
  // The emptied event stays, so that the hook comes back to the same place.
  return [
    changesTo(store, [...header, addGroup(store, block.entry.key, stored)]),
    changesTo(file, [removeHandler(site, false)]),
  ];
}

function originOf({ group }: HookSite): Partial<Origin> {
  const origin = child(group.node, ORIGIN)?.value;
  return isObject(origin) ? origin : {};
}

function holds(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split('/')[0] !== '..' && !isAbsolute(steps);
}

/** A project's store comes with the project, from whoever wrote that, so it speaks for the project's own files alone. */
export function mayKeep(store: HookFile, path: string, usersStore: HookFile | undefined): boolean {
  if (store.source.scope === 'user' || holds(baseOf(store), path)) return true;
  const isUsers = usersStore && holds(baseOf(usersStore), path);
  return holds(dirname(baseOf(store)), path) && !isUsers;
}

/** The file that a stored hook belongs in. The caller must check that it is a hook file, and that the store may keep its hooks. */
export function homeOf(store: HookFile, site: HookSite): string {
  const { file } = originOf(site);
  const usual = store.source.scope === 'local' ? 'settings.local.json' : 'settings.json';
  return resolve(baseOf(store), typeof file === 'string' && !isAbsolute(file) ? file : usual);
}

export function switchOn(store: HookFile, site: HookSite, file: HookFile): FileChanges[] {
  checkVersion(store);
  const { key } = site.block.entry;
  const origin = originOf(site);
  const place = (value: unknown) => (Number.isInteger(value) ? Math.max(0, value as number) : Infinity);
  const groups = blockFor(file, key)?.groups ?? [];
  const alike = groups.filter(
    ({ node }) => fieldsOf(node) === fieldsOf(site.group.node) && child(node, 'hooks')?.items,
  );
  const own =
    alike.length > place(origin.lookalikes)
      ? (alike.find(group => group === groups[place(origin.group)]) ?? alike[0])
      : undefined;
  const list = child(own?.node, 'hooks');
  const fields = Object.entries(site.group.node.value as JsonObject).filter(([name]) => name !== ORIGIN);
  const adding: Change = list?.items
    ? {
        op: 'insert',
        path: [...pathTo(list), Math.min(place(origin.handler), list.items.length)],
        value: site.node.value,
      }
    : addGroup(file, key, { ...Object.fromEntries(fields), hooks: [site.node.value] }, place(origin.group));
  return [changesTo(file, [adding]), changesTo(store, [removeHandler(site, true)])];
}
