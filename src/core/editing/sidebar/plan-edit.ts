import { basename } from 'pathe';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused } from '../../configuration/edit/change';
import { syntaxOf, type Draft } from '../../configuration/hook';
import { readHookFile, voidedBy, type HookFile, type HookSite } from '../../configuration/hook-file';
import { samePath } from '../../paths';
import { changesTo, versionOf, type FileChanges, type Intent } from './intent';
import { whyLocked } from './locks';
import { addCopy, remove, shift } from './ordering';
import { setMatcher } from './placement';
import { addDraft, checkDraft, saveDraft } from './saving';
import { switchAll } from './switch-all';
import { switchOff, switchOn } from './switching';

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
      throw new EditRefused(`${basename(path)} has just changed, so nothing was written. Try again.`);
    if (file.source.format === 'switched-off' || voidedBy(file)) continue;
    const problem = voidedBy(readHookFile(file.source, { text: applyChanges(file.text, syntaxOf(path), changes) }));
    if (problem) throw new EditRefused(`Claude Code would then ignore all of ${basename(path)}. ${problem.message}`);
  }
  return plan;
}

function fileAt(files: readonly HookFile[], path: string): HookFile {
  const file = files.find(({ source }) => samePath(source.path, path));
  if (!file) throw new EditRefused(`${path} is not one of this project's hook files.`);
  return file;
}

function findSite(files: readonly HookFile[], id: string): { file: HookFile; site: HookSite } | undefined {
  for (const file of files) {
    const site = file.sites.find(({ hook }) => hook.id === id);
    if (site) return { file, site };
  }
  return undefined;
}

/** Each is planned on the text that the ones before it leave, since they may make the lists that it goes into. */
function addDrafts(file: HookFile, drafts: Draft[]): FileChanges {
  const changes: FileChanges['changes'] = [];
  let current = file;
  for (const draft of drafts) {
    checkDraft(draft);
    changes.push(...addDraft(current, draft).changes);
    current = readHookFile(file.source, { text: applyChanges(file.text, syntaxOf(file.source.path), changes) });
  }
  return changesTo(file, changes);
}

function plannedChanges(files: readonly HookFile[], intent: Intent): FileChanges[] {
  if (intent.kind === 'disableAll') return switchAll(files, fileAt(files, intent.file), intent.on);
  if (intent.kind === 'add') return [addDrafts(fileAt(files, intent.file), intent.drafts)];
  if (intent.kind === 'save') checkDraft(intent.draft);
  if (intent.kind === 'save' && !intent.id)
    return addCopy(files, intent.draft, intent.copyOf) ?? [addDraft(fileAt(files, intent.draft.file), intent.draft)];

  const { file, site } = findSite(files, intent.id ?? '') ?? {};
  if (!file || !site) throw new EditRefused('This hook was changed or removed in its file, so nothing was written.');
  switch (intent.kind) {
    case 'save':
      return saveDraft(files, file, site, fileAt(files, intent.draft.file), intent.draft);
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
