import { canBeKept } from '../../../core/running/probe/as-cases';
import { isRepeatable, type Probe } from '../../../core/running/probe/result';
import type { Row } from '../../../core/running/probe/row';
import {
  changesSince,
  changesText,
  GROUPS,
  headline,
  NOT_COVERED,
  shownCall,
} from '../../../core/running/probe/summary';
import type { ProbeGroup, ProbeResult } from '../../../protocol/probe-view';

type Openable = Pick<Row, 'label' | 'tool_name' | 'tool_input'> & Partial<Pick<Row, 'condition'>>;

/** A row's id is its place in this list. */
export const openableRows = ({ rows, notCovered }: Probe): Openable[] => [...rows, ...notCovered];

function kindOf({ rows, cancelled }: Probe): ProbeResult['kind'] {
  if (rows.some(({ problem }) => problem === 'executes-input')) return 'executes-input';
  if (rows.some(({ problem }) => problem)) return 'problems';
  return cancelled || !rows.some(({ from }) => from) ? 'incomplete' : 'clear';
}

export function resultView(probe: Probe, earlier: Probe | undefined, project: string): ProbeResult {
  const changes = earlier ? changesSince(earlier.rows, probe.rows) : [];
  const shown = (row: Openable) => ({ call: shownCall(row, project), label: row.label });
  const rows = probe.rows.map((row, id) => ({
    kind: changes[id] === 'fixed' ? 'fixed' : (row.problem ?? 'holds'),
    row: {
      ...shown(row),
      id: isRepeatable(row) ? id : undefined,
      notes: row.notes,
      isNew: changes[id] === 'new',
    },
  }));
  const group = (title: string, kind: ProbeGroup['kind']): ProbeGroup => ({
    title,
    kind,
    rows: rows.filter(each => each.kind === kind).map(({ row }) => row),
  });
  const groups: ProbeGroup[] = [
    group('Fixed since the last probe', 'fixed'),
    ...GROUPS.map(({ title, problem }) => group(title, problem ?? 'holds')),
    {
      title: NOT_COVERED,
      kind: 'not-covered',
      rows: probe.notCovered.map((row, index) => ({ ...shown(row), id: rows.length + index, notes: [] })),
    },
  ];
  return {
    headline: headline(probe),
    kind: kindOf(probe),
    changes: earlier && changesText(earlier.rows, probe.rows),
    notes: probe.notes,
    groups: groups.filter(({ rows }) => rows.length > 0),
    canKeep: !probe.cancelled && probe.rows.some(row => canBeKept(row, project)),
  };
}
