import { misfits } from '../../configuration/misfit';
import { child, type Node } from '../../configuration/tree';
import type { EventSpec } from '../../spec/event-spec';
import { eventNamed, isToolEvent } from '../../spec/events';
import { own } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { quote } from '../../wording';
import {
  takesLists,
  toolOfList,
  CASE_FIELDS,
  CASE_SHAPE,
  EXPECTATION,
  GIT_FIELDS,
  hasSteps,
  isCaseList,
  LISTS,
  DETACHED,
  type Case,
  type CaseList,
  type WrittenCase,
} from './case-shape';
import { at, inputFault, pathFault, unknownKey, type Fault } from './field-faults';
import { stepsFault } from './step-faults';

export { slipIn, type Fault } from './field-faults';

function listFault(event: EventSpec, node: Node, list: CaseList): Fault | undefined {
  const first = LISTS.find(name => list[name]) ?? 'block';
  if (!takesLists(event))
    return at(
      node,
      [first],
      `"${first}" needs an event that guards a tool call or a prompt. Use "input" and "expect".`,
    );
  if (list.ask && !event.outputs?.permissionDecision)
    return at(node, ['ask'], `A ${event.name} hook cannot ask the user. Remove "ask".`);
  if (list.ask && list.expect?.permission)
    return at(node, ['expect', 'permission'], '"ask" already says what the permission is. Remove "permission".');
  if (!LISTS.some(name => list[name]?.length)) return at(node, [first], `"${first}" is empty, so nothing is tested.`);
  if (child(child(node, 'expect'), 'blocked'))
    return at(node, ['expect', 'blocked'], '"block" and "allow" already say what is blocked. Remove "blocked".');
  if (list.tool && !isToolEvent(event)) return at(node, ['tool'], `${event.name} is not about a tool. Remove "tool".`);
  const tool = toolOfList(list);
  return own(TOOL_INPUTS, tool)
    ? undefined
    : at(node, ['input', 'tool_name'], `An entry cannot stand for a call of ${tool}. Use "input" and "expect".`);
}

function singleFault(node: Node): Fault | undefined {
  if (!child(node, 'expect')) return at(node, [], '"expect" is missing.');
  return child(node, 'tool') && at(node, ['tool'], '"tool" goes with "block" or "allow". Put "tool_name" in "input".');
}

function programFault(node: Node, { without = [] }: WrittenCase): Fault | undefined {
  const index = without.findIndex(name => !/^[^\\/]+$/.test(name));
  return index < 0 ? undefined : at(node, ['without', index], '"without" takes bare names of programs, such as "jq".');
}

/** What git refuses in the name of a branch. */
const NO_BRANCH = /^$|^[-/]|[\s~^:?*[\\]|\.\.|\/\/|@\{|(^|\/)\.|(\.lock|[./])$/;

function gitFault(node: Node, { git, scratchProject }: WrittenCase): Fault | undefined {
  if (!git) return undefined;
  if (Array.isArray(scratchProject) && scratchProject.includes('.git'))
    return at(node, ['git'], '"git" makes a new repository. Remove it, or take ".git" out of "scratchProject".');
  const branches = [git.branch ?? 'main', ...Object.values(git.worktrees ?? {})].filter(name => name !== DETACHED);
  const bad = branches.find(name => NO_BRANCH.test(name));
  if (bad !== undefined) return at(node, ['git'], `${quote(bad)} cannot be the name of a branch.`);
  const twice = branches.find((name, index) => branches.indexOf(name) < index);
  if (twice) return at(node, ['git', 'worktrees'], `Git checks ${quote(twice)} out in one worktree only.`);
  return unknownKey(child(node, 'git'), GIT_FIELDS);
}

function eventFault(node: Node, written: Case | CaseList): Fault | undefined {
  const event = eventNamed(written.event);
  if (!event) return at(node, [], '"event" is missing.');
  return (
    unknownKey(child(node, 'expect'), EXPECTATION) ??
    (isCaseList(written) ? listFault(event, node, written) : singleFault(node)) ??
    inputFault(event, node, written)
  );
}

export function faultOf(node: Node): Fault | undefined {
  if (!node.entries) return at(node, [], 'A case must be an object.');
  const [misfit] = misfits(node.value, CASE_FIELDS, CASE_SHAPE.required);
  const written = node.value as WrittenCase;
  return (
    unknownKey(node, CASE_FIELDS) ??
    (misfit && at(node, misfit.path, misfit.message)) ??
    (hasSteps(written) ? stepsFault(node) : eventFault(node, written)) ??
    pathFault(node, written) ??
    gitFault(node, written) ??
    programFault(node, written)
  );
}
