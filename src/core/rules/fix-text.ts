import { applyChanges } from '../config/edit/apply-changes';
import { applyEdits, editBetween, type TextEdit } from '../config/edit/change';
import { syntaxOf } from '../config/source';
import type { FileRepair, Fix } from './rule';

export type TextFix = Exclude<Fix, { repair: FileRepair }>;

/** What a fix does to the file at `path`. `text` must be the text that was checked. Throws EditRefused. */
export function fixEdits(fix: TextFix, path: string, text: string): readonly TextEdit[] {
  return 'edits' in fix ? fix.edits : [editBetween(text, applyChanges(text, syntaxOf(path), fix.changes))];
}

export const fixedText = (fix: TextFix, path: string, text: string): string =>
  applyEdits(text, fixEdits(fix, path, text));
