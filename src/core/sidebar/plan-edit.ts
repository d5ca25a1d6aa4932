import { basename, normalize } from 'pathe';
import { checkHandler } from '../config/check-handler';
import { applyChanges } from '../config/edit/apply-changes';
import { EditRefused, pathTo } from '../config/edit/change';
import { readHookFile, voidedBy, type HookFile, type HookSite } from '../config/hook-file';
import { syntaxOf } from '../config/source';
import { eventNamed } from '../spec/events';
import type { HandlerType } from '../spec/handlers';
import { quote } from '../wording';
import { changesTo, mergedByFile, versionOf, type Draft, type FileChanges, type Intent } from './intent';
import { whyLocked } from './locks';
import { addCopy, remove, shift } from './ordering';
import { addHandler, isRegular, setMatcher } from './placement';
import { switchAll } from './switch-all';
import { switchOff, switchOn } from './switching';

/** The hook, or a file, is no longer as the person saw it. */
export class StaleEdit extends EditRefused {}

/**
 * Turns an intent into changes. `files` includes, as empty ones, the settings and stores that do not exist yet.
 * `seen` has the version of each file as the person last saw it.
 */
export function planEdit(
  files: readonly HookFile[],
  intent: Intent,
  seen: Readonly<Record<string, string>>,
): FileChanges[] {
  const plan = plannedChanges(files, intent).filter(({ changes }) => changes.length > 0);
  for (const { path, changes } of plan) {
    const file = fileAt(files, path);
    const locked = whyLocked(file);
    if (locked) throw new EditRefused(locked);
    if (seen[path] !== versionOf(file.text))
      throw new StaleEdit(`${basename(path)} has just changed, so nothing was written. Try again.`);
    if (file.source.format === 'switched-off' || voidedBy(file)) continue;
    const problem = voidedBy(readHookFile(file.source, { text: applyChanges(file.text, syntaxOf(path), changes) }));
    if (problem) throw new EditRefused(`Claude Code would then ignore all of ${basename(path)}. ${problem.message}`);
  }
  return plan;
}

function fileAt(files: readonly HookFile[], path: string): HookFile {
  const file = files.find(({ source }) => normalize(source.path) === normalize(path));
  if (!file) throw new EditRefused(`${path} is not one of this project's hook files.`);
  return file;
}

export function findSite(files: readonly HookFile[], id: string): { file: HookFile; site: HookSite } | undefined {
  for (const file of files) {
    const site = file.sites.find(({ hook }) => hook.id === id);
    if (site) return { file, site };
  }
  return undefined;
}

function plannedChanges(files: readonly HookFile[], intent: Intent): FileChanges[] {
  if (intent.kind === 'disableAll') return switchAll(files, fileAt(files, intent.file), intent.on);
  if (intent.kind === 'save') checkDraft(intent.draft);
  if (intent.kind === 'save' && !intent.id)
    return addCopy(files, intent.draft, intent.copyOf) ?? [adding(files, intent.draft)];

  const { file, site } = findSite(files, intent.id ?? '') ?? {};
  if (!file || !site) throw new StaleEdit('This hook was changed or removed in its file, so nothing was written.');
  switch (intent.kind) {
    case 'save':
      return saving(files, file, site, intent.draft);
    case 'delete':
      return remove(files, file, site);
    case 'shift':
      return shift(files, intent);
    case 'setMatcher':
      return [changesTo(file, setMatcher(site, intent.matcher))];
    case 'switchOff':
      return switchOff(files, file, site);
    case 'switchOn':
      return switchOn(files, file, site, intent.file);
  }
}

/** Why Claude Code would refuse the hook, or could never run it. */
export function faultsOf({ event, handler }: Draft): { field: string; message: string }[] {
  const spec = eventNamed(event);
  const faults = checkHandler(handler).map(({ path, message }) => ({ field: String(path[0]), message }));
  if (spec && faults.length === 0 && !spec.handlerTypes.includes(handler.type as HandlerType)) {
    faults.push({ field: 'type', message: `${event} takes no ${String(handler.type)} hooks.` });
  }
  return spec ? faults : [{ field: 'event', message: `${quote(event)} is not an event.` }, ...faults];
}

function checkDraft(draft: Draft): void {
  const [fault] = faultsOf(draft);
  if (fault) throw new EditRefused(`Claude Code would refuse this hook. ${fault.message}`);
}

const adding = (files: readonly HookFile[], { file, event, matcher, handler }: Draft) => {
  const target = fileAt(files, file);
  if (target.source.unread) throw new EditRefused(`A hook there would not run. ${target.source.unread}`);
  return changesTo(target, [addHandler(target, event, matcher, handler)]);
};

function saving(files: readonly HookFile[], file: HookFile, site: HookSite, draft: Draft): FileChanges[] {
  const staysInEvent = draft.file === file.source.path && draft.event === site.hook.event;
  const keepsGroup = site.group.handlers.length === 1 || draft.matcher === (site.hook.matcher ?? '');
  if (staysInEvent && keepsGroup && isRegular(site)) {
    return [
      changesTo(file, [
        { op: 'set', path: pathTo(site.node), value: draft.handler },
        ...setMatcher(site, draft.matcher),
      ]),
    ];
  }
  const removal = remove(files, file, site, !staysInEvent);
  // Under its own event an agent's hook keeps the key that it has, Stop or SubagentStop.
  const addition = adding(files, staysInEvent ? { ...draft, event: site.block.entry.key } : draft);
  // Within one file the paths of the removal stay right, since additions go to the ends of lists.
  return mergedByFile([addition, ...removal]);
}
