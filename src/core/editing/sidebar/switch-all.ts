import { basename } from 'pathe';
import { policyOf, settingsFiles, silencedBy } from '../../configuration/configuration';
import { applyChanges } from '../../configuration/edit/apply-changes';
import type { Change } from '../../configuration/edit/change';
import { sourceLabel } from '../../configuration/hook';
import { readHookFile, valuesOf, type HookFile } from '../../configuration/hook-file';
import { child } from '../../configuration/tree';
import { changesTo, type FileChanges } from './intent';
import { checkVersion, headerFor, nameIn, storeFor } from './off-store';

const SETTING = 'disableAllHooks';
/** The key, in a store, that names the files in which the setting was false and not just absent. */
const WAS_FALSE = 'disableAllHooksWasFalse';
const setTo = (value: boolean): Change => ({ op: 'set', path: [SETTING], value });

export function switchAll(files: readonly HookFile[], file: HookFile, disable: boolean): FileChanges[] {
  const store = storeFor(files, file);
  const name = nameIn(store, file);
  const noted = child(store.root, WAS_FALSE)?.items?.map(({ value }) => value) ?? [];
  const others = noted.filter(other => other !== name);
  const note = (names: unknown[]) => {
    checkVersion(store);
    const path = [WAS_FALSE];
    const change: Change = names.length > 0 ? { op: 'set', path, value: names } : { op: 'remove', path };
    return changesTo(store, [...headerFor(store), change]);
  };
  const current = child(file.root, SETTING)?.value;
  if (disable && current === false) return [note([...others, name]), changesTo(file, [setTo(true)])];
  if (disable === (current === true)) return [];

  const wasFalse = noted.includes(name);
  const change: Change = disable || wasFalse ? setTo(disable) : { op: 'remove', path: [SETTING] };
  return [changesTo(file, [change]), ...(wasFalse ? [note(others)] : [])];
}

/** What the switch comes to once all settings files have had their say. */
export function switchAllOutcome(files: readonly HookFile[], path: string, disable: boolean): string {
  const file = files.find(({ source }) => source.path === path) as HookFile;
  const changes = switchAll(files, file, disable).find(planned => planned.path === path)?.changes ?? [];
  const edited = readHookFile(file.source, { text: applyChanges(file.text, 'json', changes) });
  const after = files.with(files.indexOf(file), edited);
  const policy = policyOf(after);

  if (!disable) {
    const why = silencedBy(policy, file.source);
    if (policy.disabledBy)
      return `Hooks are still off: "${SETTING}" is true in the ${sourceLabel(policy.disabledBy)} settings too.`;
    return why ? `Not all hooks are on. ${why}` : 'Hooks are on.';
  }
  if (policy.disabledBy) {
    const someRun = after.some(
      ({ source, sites, ignored }) => sites.length > 0 && !ignored && !silencedBy(policy, source),
    );
    return someRun ? 'Hooks are off, but for managed ones, which still run.' : 'Hooks are off.';
  }
  const overriding = settingsFiles(after).findLast(other => valuesOf(other)[SETTING] === false);
  return edited.ignored || !overriding
    ? `Hooks still run, since Claude Code ignores ${basename(path)}. Fix that file first.`
    : `Hooks still run in this project: "${SETTING}" is false in the ${sourceLabel(overriding.source)} settings, which override this file.`;
}
