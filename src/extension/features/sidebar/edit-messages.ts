import * as vscode from 'vscode';
import type { HookRow, Intent, Overview } from '../../../protocol/sidebar-view';
import { pickOne } from '../../workbench/questions';

export function describeDone(intent: Intent, row?: HookRow, destinations: Overview['destinations'] = []): string {
  const name = row?.name ?? 'The hook';
  switch (intent.kind) {
    case 'save': {
      const destination = destinations.find(({ file }) => file === intent.draft.file);
      const isMove = row && destination && destination.file !== row.file;
      return isMove ? `Saved. The hook is moved from ${row.source} to ${destination.label}.` : 'Saved.';
    }
    case 'add':
    case 'setMatcher':
    case 'disableAll':
      return 'Saved.';
    case 'delete':
      return `${name} is deleted.`;
    case 'shift':
      return `${name} is moved ${intent.by < 0 ? 'up' : 'down'}.`;
    case 'switchOff':
      return `${name} is off.`;
    case 'switchOn':
      return `${name} is on.`;
  }
}

/** Switching off edits a shared file, which a person who wants quiet for an hour may not expect. */
async function agreesToShare(row: HookRow, isPersonal: boolean): Promise<boolean> {
  if (isPersonal) return true;
  const detail =
    'This takes it out of a shared file and keeps it in .claude/hookwright/off.json. Committing that switches it off for everyone.';
  return (
    (await vscode.window.showWarningMessage(`Switch off ${row.name}?`, { modal: true, detail }, 'Switch Off')) !==
    undefined
  );
}

async function pickHome({ name, source, homes = [] }: HookRow): Promise<string | undefined> {
  const items = homes.map(({ file, label }) => ({ label, description: vscode.workspace.asRelativePath(file), file }));
  const picked = await pickOne(items, {
    title: `${source} is gone`,
    placeHolder: `Where should ${name} go? Other hooks from that file follow it, and stay off.`,
  });
  return picked?.file;
}

/** Asks what a switch needs to know. There is no intent if the person backs out. */
export async function settled(intent: Intent, row: HookRow, isPersonal: boolean): Promise<Intent | undefined> {
  if (intent.kind === 'switchOff') return (await agreesToShare(row, isPersonal)) ? intent : undefined;
  if (intent.kind !== 'switchOn' || !row.homes) return intent;
  const file = await pickHome(row);
  return file ? { ...intent, file } : undefined;
}
