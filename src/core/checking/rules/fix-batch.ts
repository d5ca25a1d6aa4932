import { applyInStep, reachIn } from '../../configuration/edit/apply-changes';
import { applyEdits, EditRefused } from '../../configuration/edit/change';
import { syntaxOf } from '../../configuration/hook';
import type { FileRepair, Fix } from './rule';

export type TextFix = Exclude<Fix, { repair: FileRepair }>;

/** The file at `path` after the fix. `text` must be the text that was checked. Throws EditRefused. */
export const fixedText = (fix: TextFix, path: string, text: string): string =>
  'edits' in fix
    ? applyEdits(text, fix.edits)
    : applyInStep(text, syntaxOf(path), [fix.changes], { keepComments: true });

/** A fix that is neither applied nor refused overlaps an applied one, and waits for the next check. */
export interface FixBatch {
  text: string;
  applied: Set<TextFix>;
  refused: Map<TextFix, string>;
}

/** Applies as many of a file's fixes as keep clear of each other. `text` must be the text that was checked. */
export function fixBatch(fixes: readonly TextFix[], path: string, text: string): FixBatch {
  const syntax = syntaxOf(path);
  const batch: FixBatch = { text, applied: new Set(), refused: new Map() };

  function attempt(some: TextFix[]): void {
    const lists = some.flatMap(fix => ('changes' in fix ? [fix.changes] : []));
    const edits = some.flatMap(fix => ('edits' in fix ? fix.edits : []));
    try {
      batch.text =
        lists.length > 0 ? applyInStep(batch.text, syntax, lists, { keepComments: true }) : applyEdits(text, edits);
      for (const fix of some) batch.applied.add(fix);
    } catch (error) {
      if (!(error instanceof EditRefused)) throw error;
      if (some.length === 1) return void batch.refused.set(some[0] as TextFix, error.message);
      // Halving finds the fix at fault, and lets the others through.
      attempt(some.slice(0, some.length >> 1));
      attempt(some.slice(some.length >> 1));
    }
  }

  // Edits go first, and alone: they mend the syntax that changes need.
  const edits = fixes.filter(fix => 'edits' in fix);
  let waiting: readonly TextFix[] = edits.length > 0 ? edits : fixes;
  while (waiting.length > 0 && batch.applied.size === 0) {
    attempt(clearOfEachOther(waiting, path, text));
    waiting = waiting.filter(fix => !batch.refused.has(fix));
  }
  return batch;
}

function clearOfEachOther(fixes: readonly TextFix[], path: string, text: string): TextFix[] {
  const reachOf = reachIn(text, syntaxOf(path));
  // Ends count as taken, so that two insertions at one place do not both go in.
  const taken = new Uint8Array(text.length + 1);
  return fixes.filter(fix => {
    const spans = 'edits' in fix ? fix.edits : fix.changes.map(reachOf);
    if (spans.some(({ start, end }) => taken.subarray(start, end + 1).includes(1))) return false;
    for (const { start, end } of spans) taken.fill(1, start, end + 1);
    return true;
  });
}
