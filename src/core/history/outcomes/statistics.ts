import { groupBy } from '../../group-by';
import { isFailure } from '../../running/dry-run/decision';
import { eventNamed, MOST_STOP_BLOCKS } from '../../spec/events';
import { hasBlocked, type Outcome } from './outcome';

export interface Times {
  medianMs: number | null;
  slowestMs: number | null;
  totalMs: number | null;
}

export function median(values: readonly number[]): number | null {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.length > 0 ? Math.round(sum(middle) / middle.length) : null;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Of the runs whose duration is known. */
export function timesOf(runs: readonly { durationMs: number | null }[]): Times {
  const times = runs.flatMap(({ durationMs }) => durationMs ?? []);
  if (times.length === 0) return { medianMs: null, slowestMs: null, totalMs: null };
  return { medianMs: median(times), slowestMs: Math.max(...times), totalMs: sum(times) };
}

export interface HookStatistics extends Times {
  event: string;
  /** Absent for outcomes whose hook the transcript does not name. */
  name?: string;
  /** The folder's name, when several are open. */
  project?: string;
  hookId?: string;
  /** The id of its newest outcome. */
  latest: string;
  runs: number;
  /** Its silent runs are recorded too, so the median is that of ordinary runs. */
  hasSilentRuns: boolean;
  blocks: number;
  failures: number;
  /** In characters, of all its runs together. */
  contextLength: number;
  warning?: string;
}

/** This many failures make a pattern. */
const PATTERN = 3;
/** A hook that counts its blocks commonly allows this many, and may be about to let go. */
const USUAL_BLOCKS = 3;

const sendsBack = (run: Outcome) => hasBlocked(run) || (run.result === 'feedback' && !run.background);

/** The most blocks in a row that the hook did not end by itself. One that counts its blocks and lets go is no loop. */
function longestLoop(runs: readonly Outcome[]): number {
  const streaks = new Map<string | undefined, number>();
  let atLimit = 0;
  for (const run of runs) {
    const streak = sendsBack(run) ? (streaks.get(run.agent ?? run.session) ?? 0) + 1 : 0;
    streaks.set(run.agent ?? run.session, streak);
    if (streak >= MOST_STOP_BLOCKS.count) atLimit = Math.max(atLimit, streak);
  }
  return Math.max(atLimit, ...streaks.values());
}

function warningFor(event: string, runs: readonly Outcome[]): string | undefined {
  const spec = eventNamed(event);
  const streak = spec?.loops ? longestLoop(runs) : 0;
  if (streak > USUAL_BLOCKS)
    return `Keeps blocking: it blocked ${streak} times in a row. Let it pass when "stop_hook_active" is true.`;
  const open = runs.filter(run => isFailure(run) && !run.failedClosed);
  if (!spec?.guard || open.length < PATTERN) return undefined;
  const warning = `Keeps failing open: it failed ${open.length} times and blocked nothing.`;
  if (spec.ignoresOnFailure || open.some(({ background }) => background)) return warning;
  return `${warning} A command or HTTP hook blocks on a failure if it has "onFailure": "block".`;
}

/** Of real outcomes, oldest first. Those with a warning lead, and then those that took longest. */
export function statisticsOf(
  outcomes: readonly (Outcome & { name?: string; hookId?: string; project?: string })[],
): HookStatistics[] {
  const groups = groupBy(outcomes, ({ project, event, hookId, command }) => `${project} ${event} ${hookId ?? command}`);
  const statistics = [...groups.values()].flatMap((runs): HookStatistics | [] => {
    const last = runs.at(-1);
    if (!last) return [];
    const logged = runs.filter(({ loggedAs }) => loggedAs);
    return {
      event: last.event,
      name: last.name,
      project: last.project,
      hookId: last.hookId,
      latest: last.id,
      runs: runs.length,
      blocks: runs.filter(hasBlocked).length,
      failures: runs.filter(isFailure).length,
      ...timesOf(runs),
      medianMs: timesOf(logged).medianMs ?? timesOf(runs).medianMs,
      // The summary of a Stop lists every hook.
      hasSilentRuns: logged.length > 0 || last.event === 'Stop',
      contextLength: sum(runs.map(({ contextLength = 0 }) => contextLength)),
      warning: warningFor(last.event, runs),
    };
  });
  return statistics.sort(
    (a, b) => Number(!!b.warning) - Number(!!a.warning) || (b.totalMs ?? 0) - (a.totalMs ?? 0) || b.runs - a.runs,
  );
}
