import { EditRefused, type Change } from '../../configuration/edit/change';
import type { Draft } from '../../configuration/hook';
import type { HookFile, HookSite } from '../../configuration/hook-file';
import { checkHandler } from '../../configuration/misfit';
import { liveEntries, pathTo } from '../../configuration/tree';
import { eventNamed } from '../../spec/events';
import { HANDLERS, isHandlerType, type HandlerType } from '../../spec/handlers';
import type { JsonObject } from '../../spec/shape';
import { quote } from '../../wording';
import { changesTo, mergedByFile, type FileChanges } from './intent';
import { remove } from './ordering';
import { addGroup, addHandler, isRegular, setMatcher } from './placement';
import { roundedNumber } from './rounded-number';
import { addCarried, carriedText, cutCarried, type Carried } from './with-comments';

interface Fault {
  field: string;
  message: string;
}

/** Why Claude Code would refuse the hook, or could never run it. */
function refusalsOf({ event, handler }: Draft): Fault[] {
  const spec = eventNamed(event);
  const faults = checkHandler(handler).map(({ path, message }) => ({ field: String(path[0]), message }));
  if (spec && faults.length === 0 && !spec.handlerTypes.includes(handler.type as HandlerType)) {
    faults.push({ field: 'type', message: `${event} takes no ${String(handler.type)} hooks.` });
  }
  return spec ? faults : [{ field: 'event', message: `${quote(event)} is not an event.` }, ...faults];
}

function blanksOf({ handler }: Draft): Fault[] {
  const isBlank = (value: unknown) => typeof value === 'string' && value.trim() === '';
  return (isHandlerType(handler.type) ? HANDLERS[handler.type].required : [])
    .filter(field => isBlank(handler[field]))
    .map(field => ({ field, message: `The ${field} is blank, so the hook would do nothing.` }));
}

/** Why the draft is neither saved nor run. */
export const faultsOf = (draft: Draft): Fault[] => [...blanksOf(draft), ...refusalsOf(draft)];

export function checkDraft(draft: Draft): void {
  const [blank] = blanksOf(draft);
  if (blank) throw new EditRefused(blank.message);
  const [fault] = refusalsOf(draft);
  if (fault) throw new EditRefused(`Claude Code would refuse this hook. ${fault.message}`);
}

/** With `groupFields`, the hook gets a group of its own that has them. */
export function addDraft(
  target: HookFile,
  { event, matcher, handler }: Draft,
  groupFields: JsonObject = {},
  carried?: Carried,
): FileChanges {
  if (target.source.unread) throw new EditRefused(`A hook there would not run. ${target.source.unread}`);
  const change =
    carried?.isGroup || Object.keys(groupFields).length > 0
      ? addGroup(target, event, { ...(matcher && { matcher }), ...groupFields, hooks: [handler] })
      : addHandler(target, event, matcher, handler);
  return changesTo(target, carried ? addCarried(change, handler, carried) : [change]);
}

/** Changes a hook where it is, or moves it to `target`, the draft's file. */
export function saveDraft(
  files: readonly HookFile[],
  file: HookFile,
  site: HookSite,
  target: HookFile,
  draft: Draft,
): FileChanges[] {
  const staysInEvent = target === file && draft.event === site.hook.event;
  const keepsGroup = site.group.handlers.length === 1 || draft.matcher === (site.hook.matcher ?? '');
  const inPlace: Change[] = [
    { op: 'set', path: pathTo(site.node), value: draft.handler },
    ...setMatcher(site, draft.matcher),
  ];
  if (staysInEvent && keepsGroup && isRegular(site)) return [changesTo(file, inPlace)];

  refuseRounding(file, site, draft);
  const carried = carriedText(file, site, target, inPlace);
  const removal = remove(files, file, site, !staysInEvent).map(planned =>
    carried && planned.path === file.source.path
      ? { ...planned, changes: planned.changes.flatMap(change => cutCarried(change, site)) }
      : planned,
  );
  // Under its own event an agent's hook keeps the key that it has, Stop or SubagentStop.
  const event = staysInEvent ? site.block.entry.key : draft.event;
  // Within one file the paths of the removal stay right, since additions go to the ends of lists.
  return mergedByFile([addDraft(target, { ...draft, event }, fieldsLeavingWith(site), carried), ...removal]);
}

/** A group goes with its only hook, and so do its other fields, such as a description. */
function fieldsLeavingWith({ node, group }: HookSite): JsonObject {
  if (group.handlers.length > 1 || node === group.node) return {};
  const others = liveEntries(group.node).filter(({ key }) => key !== 'matcher' && key !== 'hooks');
  return Object.fromEntries(others.map(entry => [entry.key, entry.node.value]));
}

/** A moved hook is written anew from its values, which hold fewer digits than its text may. */
function refuseRounding(file: HookFile, site: HookSite, { handler }: Draft): void {
  const digits = roundedNumber(file.text, site.node);
  if (digits && JSON.stringify(handler).includes(String(Number(digits))))
    throw new EditRefused(`Moving this hook would round ${digits}. Put the number in quotes first.`);
}
