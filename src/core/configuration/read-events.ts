import type { EventSpec } from '../spec/event-spec';
import { EVENT_NAMES, eventNamed } from '../spec/events';
import { list, text, type JsonObject } from '../spec/shape';
import { nearestName, quote } from '../wording';
import { checkHandler, describeValue, misfits, type Misfit } from './misfit';
import { findParkedGuard, looksLikeGroup } from './parked-guards';
import type { LoadProblem, ProblemKind } from './problem';
import { child, headOf, liveEntries, nearestNode, type Entry, type Node } from './tree';

/** An event's key with all that is under it. */
export interface EventBlock {
  entry: Entry;
  spec?: EventSpec;
  groups: Group[];
}

export interface Group {
  node: Node;
  matcher?: string;
  /** A handler that stands where its group should is listed as its own group. */
  handlers: HandlerNode[];
}

export interface HandlerNode {
  node: Node;
  valid: boolean;
  /** The innermost reason why Claude Code drops it. */
  problem?: LoadProblem;
}

export interface Events {
  blocks: EventBlock[];
  problems: LoadProblem[];
}

/** Reads the object that maps events to matcher groups. */
export function readEvents(hooks: Node): Events {
  if (!hooks.entries) {
    if (hooks.value === null) return { blocks: [], problems: [] };
    const message = `"hooks" must be an object with an event for each key, not ${describeValue(hooks.value)}.`;
    const holdsHooks = hooks.items?.some(item => item.entries);
    return { blocks: [], problems: [problemAt(hooks, message, holdsHooks ? 'file' : 'entry')] };
  }
  if (child(hooks, 'matcher') && looksLikeGroup(hooks)) {
    return { blocks: [], problems: [problemAt(hooks, 'This matcher group is not under an event.', 'file')] };
  }
  const problems: LoadProblem[] = [];
  const blocks = liveEntries(hooks).map(entry => {
    const spec = eventNamed(entry.key);
    const unknown = spec ? undefined : unknownEvent(entry);
    const parked = findParkedGuard(entry.node, !spec && !entry.node.items);
    problems.push(...[unknown, parked].filter(problem => problem !== undefined));
    return readEvent(entry, problems, unknown);
  });
  return { blocks, problems };
}

/** With `excluded`, Claude Code never looks inside the event, so nothing in it is a further problem. */
export function readEvent(entry: Entry, problems: LoadProblem[], excluded?: LoadProblem): EventBlock {
  const spec = eventNamed(entry.key);
  const drops = spec?.failsClosed ? 'file' : 'entry';
  const report = (found: LoadProblem[]) => {
    if (!excluded) problems.push(...found);
    return excluded ?? found[0];
  };

  function readHandler(node: Node, outer: LoadProblem | undefined): HandlerNode {
    const found = node.entries
      ? checkHandler(node.value as JsonObject).map(misfit => fromMisfit('invalid-handler', node, misfit, drops))
      : [problemAt(node, `A handler must be an object with a "type", not ${describeValue(node.value)}.`, drops)];
    return { node, valid: found.length === 0, problem: report(found) ?? outer };
  }

  function readGroup(node: Node, outer?: LoadProblem): Group {
    const matcher = child(node, 'matcher')?.value;
    const group = { node, matcher: typeof matcher === 'string' ? matcher : undefined };
    const hooks = child(node, 'hooks');
    if (!hooks && ['type', 'command', 'prompt', 'url'].some(key => child(node, key))) {
      const message = 'This handler is not inside the "hooks" list of a matcher group.';
      const problem = report([{ ...problemAt(node, message, drops), kind: 'handler-without-group' }]);
      return { ...group, handlers: [{ node, valid: checkHandler(node.value as JsonObject).length === 0, problem }] };
    }
    const found = node.entries
      ? misfits(node.value, { matcher: text(), hooks: list() }, ['hooks']).map(misfit =>
          fromMisfit('invalid-structure', node, misfit, drops),
        )
      : [problemAt(node, `A matcher group must be an object with "hooks", not ${describeValue(node.value)}.`, drops)];
    const problem = report(found) ?? outer;
    const handlers = hooks?.items ?? (hooks?.entries ? [hooks] : []);
    return { node, matcher: group.matcher, handlers: handlers.map(handler => readHandler(handler, problem)) };
  }

  const { node } = entry;
  if (node.items) return { entry, spec, groups: node.items.map(group => readGroup(group)) };
  if (node.value === null) return { entry, spec, groups: [] };
  const message = `${quote(entry.key)} must be a list of matcher groups, not ${describeValue(node.value)}.`;
  const problem = report([{ ...problemAt(node, message, drops), expected: list() }]);
  return { entry, spec, groups: looksLikeGroup(node) ? [readGroup(node, problem)] : [] };
}

function unknownEvent({ key, keySpan, node }: Entry): LoadProblem {
  const meant = nearestName(key, EVENT_NAMES);
  const message = `${quote(key)} is not an event${meant ? `: did you mean "${meant}"?` : ' that Hookwright knows.'}`;
  return { kind: 'unknown-event', span: keySpan, message, drops: 'entry', node };
}

export function problemAt(node: Node, message: string, drops: LoadProblem['drops']): LoadProblem {
  return { kind: 'invalid-structure', span: headOf(node), message, drops, node };
}

export function fromMisfit(kind: ProblemKind, owner: Node, misfit: Misfit, drops: LoadProblem['drops']): LoadProblem {
  const node = nearestNode(owner, misfit.path);
  const isPresent = nearestNode(owner, misfit.path.slice(0, -1)) !== node;
  return { ...problemAt(node, misfit.message, drops), kind, expected: isPresent ? misfit.expected : undefined };
}
