import { hasBlocked, type OutcomeRow } from '../../src/protocol/outcomes-view';
import { isFailure, RESULTS } from '../../src/protocol/results';

export const RESULT_FILTERS: Record<string, (row: OutcomeRow) => boolean> = {
  All: () => true,
  Blocked: hasBlocked,
  Feedback: row => row.result === 'feedback',
  Failed: isFailure,
};

/** Whether each word of the filter is in one of the cells. */
export function fits(filter: string, cells: unknown[]): boolean {
  const text = cells.join(' ').toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every(word => text.includes(word));
}

export function cellsOf(row: OutcomeRow): unknown[] {
  const { result, event, matched, input, name = 'not named', command, exitCode, message, project, dryRun } = row;
  const marks = [RESULTS[result].word, hasBlocked(row) ? RESULTS.blocked.word : '', dryRun ? 'dry run' : ''];
  return [...marks, event, matched, input, name, command, exitCode, message, project];
}
