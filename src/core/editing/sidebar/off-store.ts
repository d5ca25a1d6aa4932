import { basename } from 'pathe';
import { EditRefused, type Change, type Verbatim } from '../../configuration/edit/change';
import type { Scope } from '../../configuration/hook';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import { child } from '../../configuration/tree';
import { folderOf, isInside, isRooted, pathFrom, samePath, stepsTo } from '../../paths';
import { isObject } from '../../spec/shape';

const SWITCHED_OFF_VERSION = 1;
/** The key, on a stored group, that says where its one hook came from. */
export const ORIGIN = 'switchedOffFrom';

/** How a group was written: `text` stands before its handlers, and `tail` after them. */
export interface GroupText extends Verbatim {
  tail?: string;
}

export interface Origin {
  /** Relative to the folder that holds `hookwright/`. */
  file: string;
  /** Which of a manifest's maps of events, if not the first that has the event. */
  map?: number;
  /** In an entry with `handlerText`, both positions count what is switched off too. */
  group: number;
  handler: number;
  /** How many groups in the file have the same fields and are not its own, so that it does not come back into one of those. */
  lookalikes: number;
  /** Its text is empty where it is not known. */
  handlerText?: Verbatim;
  /** While the whole group is out of the file. */
  groupText?: GroupText;
}

export const isStore = ({ source }: HookFile): boolean => source.format === 'switched-off';
const baseOf = (store: HookFile) => folderOf(folderOf(store.source.path));
export const nameIn = (store: HookFile, file: HookFile): string => stepsTo(baseOf(store), file.source.path);

export const isKnownVersion = ({ root }: HookFile): boolean =>
  !root || child(root, 'version')?.value === SWITCHED_OFF_VERSION;

export function checkVersion(store: HookFile): void {
  if (isKnownVersion(store)) return;
  throw new EditRefused(
    `${store.source.path} is not in the format that this Hookwright knows (version ${SWITCHED_OFF_VERSION}).`,
  );
}

/** What a store that does not exist yet starts with. */
export const headerFor = (store: HookFile): Change[] =>
  store.root ? [] : [{ op: 'set', path: ['version'], value: SWITCHED_OFF_VERSION }];

/** A store may have been edited by hand, so each field is checked. A missing position means the end. */
export function originOf(store: HookFile, { group }: HookSite): Origin {
  const stored = child(group.node, ORIGIN)?.value;
  const origin = isObject(stored) ? stored : {};
  const usual = store.source.scope === 'local' ? 'settings.local.json' : 'settings.json';
  const count = (value: unknown, otherwise: number) =>
    Number.isInteger(value) ? Math.max(0, value as number) : otherwise;
  const isText = (value: unknown): value is GroupText =>
    isObject(value) && 'text' in value && Object.values(value).every(part => typeof part === 'string');
  return {
    file: typeof origin.file === 'string' && !isRooted(origin.file) ? origin.file : usual,
    map: count(origin.map, 0),
    group: count(origin.group, Number.MAX_SAFE_INTEGER),
    handler: count(origin.handler, Number.MAX_SAFE_INTEGER),
    lookalikes: count(origin.lookalikes, Number.MAX_SAFE_INTEGER),
    handlerText: isText(origin.handlerText) ? origin.handlerText : undefined,
    groupText: isText(origin.groupText) ? origin.groupText : undefined,
  };
}

const storeIn = (files: readonly HookFile[], scope: Scope, repository?: string) =>
  files.find(file => isStore(file) && file.source.scope === scope && file.source.repository === repository);

/** A project's store comes with the project, from whoever wrote that, so it speaks for the project's own files alone. */
export function mayKeep(files: readonly HookFile[], store: HookFile, path: string): boolean {
  if (store.source.scope === 'user' || isInside(baseOf(store), path)) return true;
  const users = storeIn(files, 'user');
  return isInside(folderOf(baseOf(store)), path) && !(users && isInside(baseOf(users), path));
}

/** Local hooks are kept out of git, the project's others with the project, and all from outside it in the user's folder. */
export function storeFor(files: readonly HookFile[], { source }: HookFile): HookFile {
  const projects = storeIn(files, source.scope === 'local' ? 'local' : 'project', source.repository);
  const store = projects && mayKeep(files, projects, source.path) ? projects : storeIn(files, 'user');
  if (!store) throw new EditRefused('There is no place to keep this hook.');
  return store;
}

/** Where a hook whose file is gone can go. A file of the same name is likely that file, in a renamed folder. */
export function newHomesFor(files: readonly HookFile[], store: HookFile, site: HookSite): HookFile[] {
  const isNamesake = ({ source }: HookFile) => basename(source.path) === basename(homePath(store, site));
  return files
    .filter(file => !isStore(file) && !file.source.unread && storeFor(files, file) === store)
    .sort((a, b) => Number(isNamesake(b)) - Number(isNamesake(a)));
}

export const homePath = (store: HookFile, site: HookSite): string =>
  pathFrom(baseOf(store), originOf(store, site).file);

/** The file that a stored hook belongs in, if that is still a hook file and the store may keep its hooks. */
export function homeOf(files: readonly HookFile[], store: HookFile, site: HookSite): HookFile | undefined {
  const path = homePath(store, site);
  if (!mayKeep(files, store, path)) return undefined;
  return files.find(file => !isStore(file) && samePath(file.source.path, path));
}
