import { eventNamed } from '../spec/events';
import { isObject } from '../spec/shape';
import { quote } from '../wording';
import type { LoadProblem } from './problem';
import { child, headOf, liveEntries, type Entry, type Node } from './tree';

/**
 * Claude Code ignores a whole file rather than run without a guard that seems misplaced. It looks this many levels
 * down for a guard event's key, and for a matcher group that is under no event and so might be a guard.
 */
const SEARCH_DEPTH = 4;

const isEmpty = (value: unknown) => value === null || (Array.isArray(value) && value.length === 0);

export const declaresGuard = ({ key, node }: Entry): boolean => !!eventNamed(key)?.failsClosed && !isEmpty(node.value);

export function looksLikeGroup(node: Node): boolean {
  const hooks = child(node, 'hooks')?.value;
  return Array.isArray(hooks) ? hooks.length > 0 : isObject(hooks) && typeof hooks.type === 'string';
}

export function findParkedGuard(node: Node, groupsCount: boolean, depth = 1): LoadProblem | undefined {
  if (!node.entries && !node.items) return undefined;
  const entries = liveEntries(node);
  const guard = entries.find(declaresGuard);
  const problem = { kind: 'parked-guard', drops: 'file', node } as const;
  if (guard) {
    return { ...problem, span: guard.keySpan, message: `${quote(guard.key)} is not directly under "hooks".` };
  }
  if (groupsCount && looksLikeGroup(node)) {
    return { ...problem, span: headOf(node), message: 'These hooks are not in a list under an event in "hooks".' };
  }
  if (depth === SEARCH_DEPTH) return undefined;
  for (const inner of node.items?.map(item => ({ key: '', node: item })) ?? entries) {
    const found = findParkedGuard(inner.node, groupsCount && !eventNamed(inner.key), depth + 1);
    if (found) return found;
  }
  return undefined;
}
