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

/** Hooks with recorded runs keep their order. The others follow as in the settings, so that Measure moves no row. */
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
  return [...recordedRows, ...unrecorded.values()];
}
