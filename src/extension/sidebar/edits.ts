import * as vscode from 'vscode';
import { all } from '../../core/wording';
import { repairFile } from '../../node/files/repair-file';
import type { HookRow, Intent, Notice } from '../../protocol/sidebar-view';
import type { FileWrite, Planned } from '../../protocol/requests';
import { writeFiles } from '../write-files';

/** Applies edits one at a time, and takes them back. */
export class Edits {
  private readonly history: FileWrite[][] = [];
  private queue: Promise<unknown> = Promise.resolve();

  apply(plan: () => Promise<Planned>, done: string): Promise<Notice> {
    return this.inTurn(async () => {
      const planned = await plan();
      if ('refused' in planned) return { text: planned.refused, failed: true };
      if (planned.repair) repairFile(planned.repair);
      const { undo, unsaved } = await writeFiles(planned.writes);
      if (undo.length > 0) this.history.push(undo);
      return { text: withUnsaved(done, unsaved), undoable: undo.length > 0 };
    });
  }

  undo(): Promise<Notice> {
    return this.inTurn(async () => {
      const writes = this.history.at(-1);
      if (!writes) return { text: 'There is nothing to undo.' };
      const { unsaved } = await writeFiles(writes);
      this.history.pop();
      return { text: withUnsaved('Undone.', unsaved) };
    });
  }

  private inTurn(work: () => Promise<Notice>): Promise<Notice> {
    const result = this.queue.then(work).catch((error: unknown) => ({ text: (error as Error).message, failed: true }));
    this.queue = result;
    return result;
  }
}

const withUnsaved = (text: string, unsaved: string[]) =>
  unsaved.length > 0
    ? `${text} There were unsaved changes, so the edit is in the editor: save ${all(unsaved)} for Claude Code to see it.`
    : text;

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
