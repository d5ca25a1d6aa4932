// A hook that moves from one place in YAML to another takes its own text along, and with that its comments.
import { applyChanges } from '../../configuration/edit/apply-changes';
import { isBlock } from '../../configuration/edit/block-layout';
import { EditRefused, type Change } from '../../configuration/edit/change';
import { itemSpan, verbatimOf } from '../../configuration/edit/verbatim';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import { parseFrontmatter } from '../../configuration/parse-frontmatter';
import { nearestNode, pathTo, type Node, type Path } from '../../configuration/tree';
import { isRegular } from './placement';

export interface Carried {
  /** The handler or, where the comments are around it, the group that it has to itself. */
  isGroup: boolean;
  value: unknown;
  text: string;
}

function groupHasComments(text: string, { node, group }: HookSite): boolean {
  const [inner, outer] = [itemSpan(text, node), itemSpan(text, group.node)];
  return /(^|\s)#/.test(text.slice(outer.start, inner.start) + text.slice(inner.end, outer.end));
}

/** The hook's text as it would be after `edits` in its old place. Undefined where no text can go along. */
export function carriedText(file: HookFile, site: HookSite, target: HookFile, edits: Change[]): Carried | undefined {
  const areYaml = [file, target].every(({ source }) => source.format === 'frontmatter');
  if (!areYaml || !isRegular(site) || !isBlock(file.text, site.group.node.parent as Node)) return undefined;
  const isGroup = site.group.handlers.length === 1 && groupHasComments(file.text, site);
  try {
    const edited = applyChanges(file.text, 'frontmatter', edits);
    const item = nearestNode(parseFrontmatter(edited).root as Node, pathTo(isGroup ? site.group.node : site.node));
    return { isGroup, value: item.value, text: verbatimOf(edited, item).text };
  } catch (error) {
    // Through an alias, the edits would reach another hook too.
    if (error instanceof EditRefused) return undefined;
    throw error;
  }
}

function pathWithin(value: unknown, wanted: object): Path | undefined {
  if (value === wanted) return [];
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, inner] of Object.entries(value)) {
    const rest = pathWithin(inner, wanted);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** The `addition` of `handler` makes room at the right depth, and the carried text then takes that place. */
export function addCarried(addition: Change, handler: object, { isGroup, value, text }: Carried): Change[] {
  const handlerPath = [...addition.path, ...(pathWithin('value' in addition && addition.value, handler) ?? [])];
  const path = isGroup ? handlerPath.slice(0, -2) : handlerPath;
  const next = [...path.slice(0, -1), Number(path.at(-1)) + 1];
  return [addition, { op: 'insert', path: next, value, verbatim: { text } }, { op: 'remove', path }];
}

/** Makes the removal of a hook take its comments out too. */
export function cutCarried(removal: Change, { node, group }: HookSite): Change[] {
  if (removal.op !== 'remove') return [removal];
  const cut: Change = { op: 'cut', path: pathTo(group.handlers.length > 1 ? node : group.node) };
  return removal.path.length < cut.path.length ? [cut, removal] : [cut];
}
