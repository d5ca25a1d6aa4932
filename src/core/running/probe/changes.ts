// How a probe differs from those before it.
import { all, plural } from '../../wording';
import { isStart, rowKey, type Probe, type ProbedRow } from './result';

/** What is remembered of the probes from one starting call. */
export interface ProbeHistory {
  /** Of the last. */
  rows: ProbedRow[];
  /** The calls that any of them saw stopped, so that a loss is reported until it is put right. */
  stopped: ReadonlySet<string>;
}

/** A starting call's intent turns to `pass` once a hook approves it. */
const callKey = (row: ProbedRow) => rowKey(isStart(row) ? { ...row, intent: 'block' } : row);

const getsThrough = (row: ProbedRow) =>
  row.problem ? !row.blocked : isStart(row) && !row.blocked && row.permission !== 'ask';

export function remember(history: ProbeHistory | undefined, { rows }: Probe): ProbeHistory {
  const stopped = rows.filter(({ intent, problem }) => intent === 'block' && !problem);
  return { rows, stopped: new Set([...(history?.stopped ?? []), ...stopped.map(callKey)]) };
}

/** Marks each row that has changed. A hazard that was stopped becomes a row again, and is no longer "not covered". */
export function comparedWith({ rows: earlier, stopped }: ProbeHistory, now: Probe): Probe {
  const problems = new Map(earlier.map(row => [callKey(row), row.problem]));
  const isLost = (row: ProbedRow) => stopped.has(callKey(row)) && getsThrough(row);
  const marked = (row: ProbedRow): ProbedRow => {
    if (isLost(row)) return { ...row, intent: 'block', problem: row.problem ?? 'gap', change: 'lost' };
    const hadProblem = !!problems.get(callKey(row));
    if (row.problem) return hadProblem ? row : { ...row, change: 'new' };
    return hadProblem ? { ...row, change: 'fixed' } : row;
  };
  return {
    ...now,
    rows: [...now.notCovered.filter(isLost), ...now.rows].map(marked),
    notCovered: now.notCovered.filter(row => !isLost(row)),
  };
}

/** `now` has been compared with `history`. */
export function changesText(history: ProbeHistory, now: Probe): string {
  const count = (kind: ProbedRow['change']) => now.rows.filter(({ change }) => change === kind).length;
  const lostBefore = new Set(history.rows.filter(({ change }) => change === 'lost').map(callKey));
  const lost = now.rows.filter(row => row.change === 'lost' && !lostBefore.has(callKey(row))).length;
  const tried = new Set([...now.rows, ...now.notCovered].map(callKey));
  const untried = history.rows.filter(row => !tried.has(callKey(row)));
  const unsettled = untried.filter(({ problem }) => problem).length;
  const hadProblem = new Set(history.rows.filter(({ problem }) => problem).map(callKey));
  const leftAlone = now.notCovered.filter(row => hadProblem.has(callKey(row))).length;
  const parts = [
    lost > 0 && `${plural(lost, 'call')} no longer stopped`,
    count('new') > 0 && plural(count('new'), 'new problem'),
    count('fixed') > 0 && `${plural(count('fixed'), 'problem')} fixed`,
    leftAlone > 0 && `${plural(leftAlone, 'hazard')} moved to "Not covered"`,
    untried.length > 0 && `${plural(untried.length, 'row')} not tried again`,
  ].filter(part => typeof part === 'string');
  if (parts.length === 0) return 'No row has changed since the last probe.';
  const caveat = ` Those had ${plural(unsettled, 'problem')}, now left out of the counts but not known to be fixed.`;
  return `Since the last probe: ${all(parts)}.${unsettled > 0 ? caveat : ''}`;
}
