import { all, plural } from '../../wording';
import { rowKey, type ProbedRow } from './result';

export type RowChange = 'fixed' | 'new';

/** For each row of `now`, how it differs from the same row of an earlier probe. */
export function changesSince(earlier: ProbedRow[], now: ProbedRow[]): (RowChange | undefined)[] {
  const problems = new Map(earlier.map(row => [rowKey(row), row.problem]));
  return now.map(row => {
    const before = problems.get(rowKey(row));
    if (row.problem) return before ? undefined : 'new';
    return before ? 'fixed' : undefined;
  });
}

export function changesText(earlier: ProbedRow[], now: ProbedRow[]): string {
  const changes = changesSince(earlier, now);
  const count = (kind: RowChange) => changes.filter(change => change === kind).length;
  const tried = new Set(now.map(rowKey));
  const untried = earlier.filter(row => !tried.has(rowKey(row))).length;
  const parts = [
    count('fixed') > 0 && `${plural(count('fixed'), 'problem')} fixed`,
    count('new') > 0 && plural(count('new'), 'new problem'),
    untried > 0 && `${plural(untried, 'row')} not tried again`,
  ].filter(part => typeof part === 'string');
  return parts.length > 0 ? `Since the last probe: ${all(parts)}.` : 'Nothing has changed since the last probe.';
}
