import { applyChanges } from '../../core/config/edit/apply-changes';
import { applyEdits } from '../../core/config/edit/change';
import { syntaxOf } from '../../core/config/source';
import { fixedFile, type Finding } from '../../core/rules/check-file';
import { readContent } from '../files/read-content';
import { repairFile } from '../files/repair-file';
import { writeContent } from '../files/write-content';

/** Applies a finding's fix to the disk. Other findings in that file are then out of date. */
export function applyFix(finding: Finding): void {
  const { fix } = finding;
  const file = fixedFile(finding);
  if (!fix) return;
  if ('repair' in fix) return repairFile(fix.repair);
  const text = readContent(file)?.text ?? '';
  writeContent(file, 'edits' in fix ? applyEdits(text, fix.edits) : applyChanges(text, syntaxOf(file), fix.changes));
}
