import { EditRefused, type Change } from '../../configuration/edit/change';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import type { EventBlock } from '../../configuration/read-events';
import { child, liveEntries, pathTo, type Node, type Path } from '../../configuration/tree';
import type { JsonObject } from '../../spec/shape';

/** In a list of handlers, in a list of groups, under an event inside "hooks". */
export function isRegular({ node, group, block }: HookSite): boolean {
  return node !== group.node && !!node.parent?.items && !!group.node.parent?.items && !!block.entry.node.parent?.parent;
}

/** The map of events that new hooks go into. A manifest may list several, or only name other files. */
function eventMap({ root, source }: HookFile): { path: Path; node?: Node } {
  const hooks = child(root, 'hooks');
  const node = source.format === 'plugin-manifest' && hooks?.items ? hooks.items.find(item => item.entries) : hooks;
  if (node?.entries) return { path: pathTo(node), node };
  if (hooks && hooks.value !== null)
    throw new EditRefused('"hooks" in that file is not a map of events, so nothing can be added to it here.');
  return { path: ['hooks'] };
}

function blockFor(file: HookFile, key: string): EventBlock | undefined {
  const map = eventMap(file).node;
  return file.blocks.find(({ entry }) => entry.key === key && entry.node.parent === map);
}

/** Adds a group to an event, by default at the end. */
export function addGroup(file: HookFile, key: string, group: JsonObject, index = Infinity): Change {
  const map = eventMap(file);
  const list = child(map.node, key);
  if (list?.items) return { op: 'insert', path: [...map.path, key, Math.min(index, list.items.length)], value: group };
  if (list && list.value !== null) throw new EditRefused(`"${key}" in that file is not a list. Fix that first.`);
  return map.node
    ? { op: 'set', path: [...map.path, key], value: [group] }
    : { op: 'set', path: map.path, value: { [key]: [group] } };
}

/** Adds a handler to the last plain group with this matcher, or else in a new group. */
export function addHandler(file: HookFile, key: string, matcher: string, handler: JsonObject): Change {
  const isPlain = (node: Node) => liveEntries(node).every(entry => entry.key === 'matcher' || entry.key === 'hooks');
  const group = blockFor(file, key)?.groups.findLast(
    ({ node }) =>
      node.parent?.items &&
      isPlain(node) &&
      (child(node, 'matcher')?.value ?? '') === matcher &&
      child(node, 'hooks')?.items,
  );
  const list = child(group?.node, 'hooks');
  if (list?.items) return { op: 'insert', path: [...pathTo(list), list.items.length], value: handler };
  return addGroup(file, key, { ...(matcher && { matcher }), hooks: [handler] });
}

/** Takes a handler out, and its group if that is then empty. With `prune`, likewise its event. */
export function removeHandler({ node, group, block }: HookSite, prune: boolean): Change {
  if (group.handlers.length > 1) return { op: 'remove', path: pathTo(node) };
  const wholeEvent = block.groups.length === 1 && (prune || !block.entry.node.items);
  return { op: 'remove', path: pathTo(wholeEvent ? block.entry.node : group.node) };
}

export function setMatcher({ group }: HookSite, matcher: string): Change[] {
  const path = [...pathTo(group.node), 'matcher'];
  const written = child(group.node, 'matcher');
  if (matcher === (written?.value ?? '')) return [];
  return [matcher ? { op: 'set', path, value: matcher } : { op: 'remove', path }];
}
