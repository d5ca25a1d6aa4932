import { canBeKept } from '../../../core/running/probe/as-cases';
import { adviceOn } from '../../../core/running/probe/proposal';
import {
  hasProblems,
  isRepeatable,
  isStaged,
  isStart,
  type Probe,
  type ProbedRow,
} from '../../../core/running/probe/result';
import { grouped, headline, NOT_COVERED, shownCall, shownLabel } from '../../../core/running/probe/summary';
import type { ProbeResult } from '../../../protocol/probe-view';

/** A row's id is its place in this list. */
export const openableRows = ({ rows, notCovered }: Probe): ProbedRow[] => [...rows, ...notCovered];

function kindOf(probe: Probe): ProbeResult['kind'] {
  const { rows, failures, cancelled } = probe;
  if (rows.some(({ problem }) => problem === 'executes-input')) return 'executes-input';
  if (failures.length > 0 || rows.some(({ change }) => change === 'lost')) return 'broken';
  if (hasProblems(probe)) return 'problems';
  if (probe.ofConditions) return cancelled || rows.length === 0 ? 'incomplete' : 'clear';
  const hasOwnStart = rows.some(row => isStart(row) && !row.byOthers);
  return !cancelled && hasOwnStart && rows.some(({ from }) => from) ? 'clear' : 'incomplete';
}

export function resultView(probe: Probe, changes: string | undefined, project: string): ProbeResult {
  const openable = openableRows(probe);
  const shown = (row: ProbedRow) => ({
    id: isRepeatable(row) && !isStaged(row) ? openable.indexOf(row) : undefined,
    call: shownCall(row, project),
    label: shownLabel(row),
    notes: row.notes,
    isNew: row.change === 'new',
  });
  const notCovered = probe.notCovered.map(row => ({ ...shown(row), notes: [] }));
  return {
    headline: headline(probe),
    kind: kindOf(probe),
    causes: probe.failures.map(({ cause }) => cause),
    changes,
    notes: probe.notes,
    groups: [
      ...grouped(probe.rows).map(group => ({
        ...group,
        causes: group.causes.map(cause => ({ ...cause, rows: cause.rows.map(shown) })),
        rows: group.rows.map(shown),
      })),
      ...(notCovered.length > 0
        ? [{ title: NOT_COVERED, kind: 'not-covered' as const, count: notCovered.length, causes: [], rows: notCovered }]
        : []),
    ],
    proposals: probe.proposals,
    advice: adviceOn(probe.proposals, probe.rows, probe.guard),
    canKeep: !probe.cancelled && probe.rows.some(row => canBeKept(row, project)),
  };
}
