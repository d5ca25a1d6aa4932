import { basename } from 'node:path';
import * as vscode from 'vscode';
import { EditRefused } from '../../core/configuration/edit/change';
import { all } from '../../core/wording';

const namesOf = (documents: vscode.TextDocument[]) => all(documents.map(({ uri }) => basename(uri.path)));

/** Refuses an edit of several files while one of them is unsaved. */
export class MustSaveFirst extends EditRefused {
  constructor(readonly documents: vscode.TextDocument[]) {
    super(`Nothing was written. Save or discard your changes to ${namesOf(documents)} first.`);
  }
}

/** Saves the documents if the person agrees. False if any is still unsaved. */
export async function offerToSave({ documents }: MustSaveFirst): Promise<boolean> {
  const detail = 'This edit changes several files, which must be saved together so that no hook is lost.';
  const question = `Save your changes to ${namesOf(documents)}?`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Save and Continue'))) return false;
  for (const document of documents) await document.save();
  return documents.every(({ isDirty }) => !isDirty);
}
