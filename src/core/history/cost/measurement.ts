import { inBackground, type Hook } from '../../configuration/hook';
import { groupBy } from '../../group-by';
import { isFailure } from '../../running/dry-run/decision';
import type { Report } from '../../running/dry-run/report';
import { median, timesOf, type Times } from '../outcomes/statistics';

/** What one hook took in dry runs of one input. */
export interface Measurement extends Times {
  id: string;
  name: string;
  runs: number;
  /** A hook that fails early is quicker than one that works. */
  failures: number;
  /** In characters, the median of its runs. */
  contextLength: number;
  background: boolean;
}

/** A model's or an MCP tool's answer is supplied in a dry run, so its time says nothing. */
export const isMeasurable = ({ handler, dropped }: Hook): boolean =>
  !dropped && (handler?.type === 'command' || handler?.type === 'http');

/** Each hook that ran in these reports, and the median wait for all of them together. */
export function measure(reports: readonly Report[], hooks: readonly Hook[]): { waitMs: number; hooks: Measurement[] } {
  const background = new Set(hooks.filter(inBackground).map(({ id }) => id));
  const rounds = reports.map(({ handlers }) =>
    handlers.filter(({ counts, durationMs }) => counts && durationMs !== null),
  );
  const waits = rounds.map(runs => timesOf(runs.filter(({ id }) => !background.has(id))).slowestMs ?? 0);
  return {
    waitMs: median(waits) ?? 0,
    hooks: [...groupBy(rounds.flat(), ({ id }) => id)].map(([id, runs]) => ({
      id,
      name: runs[0]?.name ?? '',
      runs: runs.length,
      failures: runs.filter(isFailure).length,
      ...timesOf(runs),
      contextLength: median(runs.map(({ contextLength = 0 }) => contextLength)) ?? 0,
      background: background.has(id),
    })),
  };
}
