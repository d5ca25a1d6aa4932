import * as vscode from 'vscode';
import type { HookRow, Intent } from '../../protocol/sidebar-view';

export function describeDone(intent: Intent, name = 'The hook'): string {
  switch (intent.kind) {
    case 'save':
    case 'setMatcher':
      return 'Saved.';
    case 'delete':
      return `${name} is deleted.`;
    case 'shift':
      return `${name} is moved ${intent.by < 0 ? 'up' : 'down'}.`;
    case 'switchOff':
      return `${name} is off.`;
    case 'switchOn':
      return `${name} is on.`;
    case 'disableAll':
      return `Hooks are ${intent.on ? 'off' : 'on'}.`;
  }
}

/** Switching off edits a shared file, which a person who wants quiet for an hour may not expect. */
export async function agreesToShare(row: HookRow, isPersonal: boolean): Promise<boolean> {
  if (isPersonal) return true;
  const detail =
    'This takes it out of a shared file and keeps it in .claude/hookwright/off.json. Committing that switches it off for everyone.';
  return (
    (await vscode.window.showWarningMessage(`Switch off ${row.name}?`, { modal: true, detail }, 'Switch Off')) !==
    undefined
  );
}
