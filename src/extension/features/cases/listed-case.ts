import type * as vscode from 'vscode';
import type { FoundCase } from '../../../core/running/cases/case-file';

export interface ListedCase {
  item: vscode.TestItem;
  found: FoundCase;
  project: string;
  /** The path of its file, if it was read from text that is not saved. */
  unsavedIn?: string;
}
