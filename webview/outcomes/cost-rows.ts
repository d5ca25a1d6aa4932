import type { CostHook, ProjectCost } from '../../src/protocol/cost-view';
import type { HookStatistics } from '../../src/protocol/outcomes-view';

/** One hook, with whatever is known of it. */
export interface CostRow {
  key: string;
  name?: string;
  event: string;
  tag?: string;
  recorded?: HookStatistics;
  /** Absent for runs of a hook that is not named, or is not in today's settings. */
  today?: CostHook & { project: string };
}

/** Whether the recorded runs may stand for all. Without a debug log, they are only those that printed something. */
export function isTypical({ recorded, today }: CostRow): boolean {
  const share = today?.share;
  return !!recorded && (recorded.hasSilentRuns || (!!share && share.unrecorded < share.calls / 2));
}

/** The time that the hook has taken. One that calls wait for, and whose usual time is not known, may be the slowest. */
function costOf(row: CostRow): number {
  const { share, measured } = row.today ?? {};
  const recorded = row.recorded?.totalMs ?? 0;
  if (!share || isTypical(row)) return recorded;
  return measured ? recorded + share.unrecorded * (measured.medianMs ?? 0) : Number.MAX_VALUE;
}

const costliestFirst = (a: CostRow, b: CostRow) =>
  Number(!!b.recorded?.warning) - Number(!!a.recorded?.warning) ||
  costOf(b) - costOf(a) ||
  (b.today?.share?.unrecorded ?? 0) - (a.today?.share?.unrecorded ?? 0);

export function costRows(statistics: HookStatistics[], projects: ProjectCost[]): CostRow[] {
  const unrecorded = new Map(
    projects.flatMap(({ project, tag, hooks }) =>
      hooks.map(hook => {
        const key = `${tag} ${hook.id}`;
        return [key, { key, name: hook.name, event: hook.event, tag, today: { ...hook, project } }];
      }),
    ),
  );
  const recordedRows = statistics.map((recorded): CostRow => {
    const { name, event, project: tag, hookId, latest } = recorded;
    const known = unrecorded.get(`${tag} ${hookId}`);
    if (known) unrecorded.delete(known.key);
    return { key: latest, name, event, tag, ...known, recorded };
  });
  return [...recordedRows, ...unrecorded.values()].sort(costliestFirst);
}
