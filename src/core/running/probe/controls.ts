import { groupBy } from '../../group-by';
import { rowKey, type ProbedRow, type Trial } from './result';

const controlOf = ({ family, intent, label, control }: Trial): Trial | undefined =>
  control && { family, intent, label, ...control, condition: null };

/** The controls of these rows, each once, with all that its first row was listed with. */
export function controlsOf<Listed extends { call: Trial }>(rows: Listed[]): Listed[] {
  const controls = rows.flatMap(row => {
    const call = controlOf(row.call);
    return call ? { ...row, call } : [];
  });
  return [...groupBy(controls, ({ call }) => rowKey(call)).values()].flatMap(alike => alike.slice(0, 1));
}

/** Leaves out each row with a problem whose control did not hold, or was not sent before a cancel. */
export function withoutUnproven(rows: ProbedRow[], controls: ProbedRow[]): ProbedRow[] {
  const held = new Set(controls.filter(({ problem }) => !problem).map(rowKey));
  return rows.filter(row => {
    const control = row.problem && controlOf(row);
    return !control || held.has(rowKey(control));
  });
}
