// The faults that a case and a step can both have.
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
import { isRooted } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { own, type Fields } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { nearestName, quote } from '../../wording';
import { payloadTypes } from '../dry-run/payload';
import { isCaseList, toolOfList, type Case, type CaseList } from './case-shape';

/** Why a case cannot run, and where. */
export interface Fault {
  fault: string;
  span: Span;
}

export const at = (node: Node, path: Path, fault: string): Fault => ({ fault, span: headOf(nearestNode(node, path)) });

const strays = (node: Node | undefined, fields: Fields) => liveEntries(node).filter(({ key }) => !own(fields, key));

function notAField({ key, keySpan }: Entry, where: string, meant: string | undefined): Fault {
  return { span: keySpan, fault: `${quote(key)} is not a field ${where}${meant ? `: did you mean "${meant}"?` : '.'}` };
}

/** A misspelled expectation would pass unnoticed, so no key may be unknown. */
export function unknownKey(node: Node | undefined, fields: Fields): Fault | undefined {
  const [stray] = strays(node, fields);
  return stray && notAField(stray, 'here', nearestName(stray.key, Object.keys(fields)));
}

/**
 * Payloads gain fields, so an unknown one may be real. It is a fault where it looks like a slip for a field that is
 * absent, or where the input lacks what it is about, since the sample would be tested in its place.
 */
export function strayInput(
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

export function inputFault(event: EventSpec, node: Node, written: Case | CaseList): Fault | undefined {
  const [misfit] = misfits(written.input, payloadTypes(event), [], ['input']);
  if (misfit) return at(node, misfit.path, misfit.message);
  return slipIn(child(node, 'input'), event, toolOfList(written), !isCaseList(written));
}

const LEAVES_ITS_FOLDER = /(^|[\\/])\.\.([\\/]|$)|<(project|scratch|home)>/i;

export function pathFault(
  node: Node,
  { files, expect, cwd = '', scratchProject, git }: Partial<Case>,
): Fault | undefined {
  const copied = Array.isArray(scratchProject) ? scratchProject : [];
  const paths: [string, Path][] = [
    ...Object.keys(files ?? {}).map((path): [string, Path] => [path, ['files', path]]),
    ...Object.keys(expect?.files ?? {}).map((path): [string, Path] => [path, ['expect', 'files', path]]),
    ...Object.keys(git?.worktrees ?? {}).map((path): [string, Path] => [path, ['git', 'worktrees', path]]),
    ...copied.map((path, index): [string, Path] => [path, ['scratchProject', index]]),
    [cwd.replace(/^<(project|scratch|home)>([\\/]|$)/, ''), ['cwd']],
  ];
  const [path, place] = paths.find(([one]) => isRooted(one) || LEAVES_ITS_FOLDER.test(one)) ?? [];
  return place && at(node, place, `${quote(path ?? '')} must be a relative path that stays inside its folder.`);
}
