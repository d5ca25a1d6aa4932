import { misfits } from '../../configuration/misfit';
import {
  child,
  headOf,
  liveEntries,
  nearestNode,
  type Entry,
  type Node,
  type Path,
  type Span,
} from '../../configuration/tree';
import { payloadTypes } from '../dry-run/payload';
import { isRooted } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { eventNamed, isToolEvent } from '../../spec/events';
import { own, type Fields } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { nearestName, quote } from '../../wording';
import {
  takesLists,
  toolOfList,
  CASE_FIELDS,
  CASE_SHAPE,
  EXPECTATION,
  isCaseList,
  type CaseList,
  type WrittenCase,
} from './case-shape';

/** Why a case cannot run, and where. */
export interface Fault {
  fault: string;
  span: Span;
}

const at = (node: Node, path: Path, fault: string): Fault => ({ fault, span: headOf(nearestNode(node, path)) });

const strays = (node: Node | undefined, fields: Fields) => liveEntries(node).filter(({ key }) => !own(fields, key));

function notAField({ key, keySpan }: Entry, where: string, meant: string | undefined): Fault {
  return { span: keySpan, fault: `${quote(key)} is not a field ${where}${meant ? `: did you mean "${meant}"?` : '.'}` };
}

/** A misspelled expectation would pass unnoticed, so no key may be unknown. */
function unknownKey(node: Node | undefined, fields: Fields): Fault | undefined {
  const [stray] = strays(node, fields);
  return stray && notAField(stray, 'here', nearestName(stray.key, Object.keys(fields)));
}

/**
 * Payloads gain fields, so an unknown one may be real. It is a fault where it looks like a slip for a field that is
 * absent, or where the input lacks what it is about, since the sample would be tested in its place.
 */
function strayInput(
  node: Node | undefined,
  fields: Fields,
  where: string,
  lacking?: string,
  meant = Object.keys(fields),
): Fault | undefined {
  const absent = meant.filter(name => !child(node, name));
  const unknown = strays(node, fields);
  const slip = unknown.find(({ key }) => nearestName(key, absent));
  if (slip) return notAField(slip, where, nearestName(slip.key, absent));
  return lacking && unknown[0] ? notAField(unknown[0], `${where}, and "${lacking}" is missing`, undefined) : undefined;
}

/** A field of an input that looks like a slip. With `isWhole`, the input must also hold what it is about. */
export function slipIn(input: Node | undefined, event: EventSpec, tool: string, isWhole = true): Fault | undefined {
  const lacks = (parent: Node | undefined, name?: string) =>
    isWhole && name && !child(parent, name) ? name : undefined;
  const ownFields = Object.keys(event.payload);
  const isAboutNothing = !ownFields.some(name => child(input, name));
  const subject = isToolEvent(event) ? 'tool_input' : isAboutNothing ? ownFields[0] : undefined;
  const stray = strayInput(input, payloadTypes(event), `of ${event.name}'s input`, lacks(input, subject));
  if (stray || !isToolEvent(event)) return stray;

  const [call, spec] = [child(input, 'tool_input'), own(TOOL_INPUTS, tool)];
  // The spec lists only some of a tool's optional fields, so a name that is close to one proves nothing.
  return spec && strayInput(call, spec.fields, `of ${tool}'s input`, lacks(call, spec.required[0]), spec.required);
}

function inputFault(event: EventSpec, node: Node, written: WrittenCase): Fault | undefined {
  const [misfit] = misfits(written.input, payloadTypes(event), [], ['input']);
  if (misfit) return at(node, misfit.path, misfit.message);
  return slipIn(child(node, 'input'), event, toolOfList(written), !isCaseList(written));
}

function listFault(event: EventSpec, node: Node, list: CaseList): Fault | undefined {
  const first = list.block ? 'block' : 'allow';
  if (!takesLists(event))
    return at(
      node,
      [first],
      `"${first}" needs an event that guards a tool call or a prompt. Use "input" and "expect".`,
    );
  if (!list.block?.length && !list.allow?.length)
    return at(node, [first], `"${first}" is empty, so nothing is tested.`);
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

const LEAVES_ITS_FOLDER = /(^|[\\/])\.\.([\\/]|$)|<(project|scratch|home)>/i;

function pathFault(node: Node, { files, expect, cwd = '', scratchProject }: WrittenCase): Fault | undefined {
  const copied = Array.isArray(scratchProject) ? scratchProject : [];
  const paths: [string, Path][] = [
    ...Object.keys(files ?? {}).map((path): [string, Path] => [path, ['files', path]]),
    ...Object.keys(expect?.files ?? {}).map((path): [string, Path] => [path, ['expect', 'files', path]]),
    ...copied.map((path, index): [string, Path] => [path, ['scratchProject', index]]),
    [cwd.replace(/^<(project|scratch|home)>([\\/]|$)/, ''), ['cwd']],
  ];
  const [path, place] = paths.find(([one]) => isRooted(one) || LEAVES_ITS_FOLDER.test(one)) ?? [];
  return place && at(node, place, `${quote(path ?? '')} must be a relative path that stays inside its folder.`);
}

function programFault(node: Node, { without = [] }: WrittenCase): Fault | undefined {
  const index = without.findIndex(name => !/^[^\\/]+$/.test(name));
  return index < 0 ? undefined : at(node, ['without', index], '"without" takes bare names of programs, such as "jq".');
}

export function faultOf(node: Node): Fault | undefined {
  if (!node.entries) return at(node, [], 'A case must be an object.');
  const [misfit] = misfits(node.value, CASE_FIELDS, CASE_SHAPE.required);
  const malformed = unknownKey(node, CASE_FIELDS) ?? (misfit && at(node, misfit.path, misfit.message));
  const written = node.value as WrittenCase;
  const event = eventNamed(written.event);
  if (malformed || !event) return malformed;
  return (
    unknownKey(child(node, 'expect'), EXPECTATION) ??
    (isCaseList(written) ? listFault(event, node, written) : singleFault(node)) ??
    inputFault(event, node, written) ??
    pathFault(node, written) ??
    programFault(node, written)
  );
}
