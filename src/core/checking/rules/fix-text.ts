import { applyInStep } from '../../configuration/edit/apply-changes';
import { applyEdits } from '../../configuration/edit/change';
import { syntaxOf } from '../../configuration/source';
import type { FileRepair, Fix } from './rule';

export type TextFix = Exclude<Fix, { repair: FileRepair }>;

/** The file at `path` after the fix. `text` must be the text that was checked. Throws EditRefused. */
export const fixedText = (fix: TextFix, path: string, text: string): string =>
  'edits' in fix
    ? applyEdits(text, fix.edits)
    : applyInStep(text, syntaxOf(path), [fix.changes], { keepComments: true });
