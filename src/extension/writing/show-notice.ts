import * as vscode from 'vscode';
import type { Notice } from '../../protocol/sidebar-view';
import type { Services } from '../services';

/** Tells of an edit made outside the sidebar, and offers to undo it. Returns the one of `next` that was chosen. */
export async function showNotice(services: Services, notice: Notice, ...next: string[]): Promise<string | undefined> {
  const { text, failed, undoId } = notice;
  if (failed) return vscode.window.showErrorMessage(text);
  const chosen = await vscode.window.showInformationMessage(text, ...next, ...(undoId ? ['Undo'] : []));
  return chosen === 'Undo' ? showNotice(services, await (await services.writer()).undo(undoId)) : chosen;
}
