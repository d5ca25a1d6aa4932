import { basename } from 'pathe';
import { applyChanges } from '../../configuration/edit/apply-changes';
import { EditRefused } from '../../configuration/edit/change';
import { locator } from '../../configuration/lines';
import { caseFileText, caseNodes, type WrittenCase } from './case-file';

/** A file's text with more cases at its end. `before` is empty for a new file. Throws `EditRefused` for a broken one. */
export function appendCases(path: string, before: string, cases: WrittenCase[]): string {
  if (!before.trim()) return caseFileText(cases);
  const present = caseNodes(before);
  if ('fault' in present) {
    const { line } = locator(before)(present.span.start);
    throw new EditRefused(`${basename(path)} cannot be read, so nothing was saved. Line ${line}: ${present.fault}`);
  }
  const plain = JSON.parse(JSON.stringify(cases)) as unknown[];
  return applyChanges(
    before,
    'json',
    plain.map((value, index) => ({ op: 'insert', path: ['cases', present.length + index], value })),
  );
}
