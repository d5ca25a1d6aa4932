import { groupBy } from '../../group-by';
import { eventNamed } from '../../spec/events';
import type { KnownHooks } from './attribute';
import type { LoggedRun } from './debug-line';
import type { Outcome } from './outcome';

/** `at` is when its line was written, in milliseconds, which is when it ended. */
export type TimedRun = LoggedRun & { id: string; at: number };

export interface DebugRecord {
  /** Both oldest first. */
  runs: readonly TimedRun[];
  answers: readonly { at: number; answer: string }[];
}

export interface Matches {
  /** The transcript's outcome for each run that both records tell of. */
  told: Map<TimedRun, Outcome>;
  /** Runs of which one gave an answer that the transcript holds without a name. */
  suspects: Set<TimedRun>;
}

/** The two records stamp the same moment this far apart at most. */
export const SLACK_MS = 20;
const ROUNDING_MS = 1;
/** A block is written once the slowest hook of its firing has ended, which by default takes no longer than this. */
const REACH_MS = 600_000;
/** Output is written at once. */
const AT_ONCE_MS = 1000;
const QUOTED = 40;

export const startOf = ({ at, durationMs }: TimedRun): number => at - (durationMs ?? 0);

/** How many of the lines had been written by then. */
export function countUpTo(runs: readonly { at: number }[], time: number): number {
  let [low, high] = [0, runs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((runs[middle]?.at ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function endedAlike(outcome: Outcome, run: TimedRun): boolean {
  if (outcome.durationMs !== null && run.durationMs !== null) return outcome.durationMs === run.durationMs;
  if (outcome.exitCode !== null && run.exitCode !== null) return outcome.exitCode === run.exitCode;
  return outcome.result === 'error' || outcome.result === 'timeout' ? outcome.result === run.result : true;
}

/** Finds the runs of one session's debug log that its transcripts tell of too. `calledAt` is when an outcome's call was made. */
export function matchRuns(
  outcomes: readonly Outcome[],
  { runs, answers }: DebugRecord,
  hooks: KnownHooks,
  calledAt: (outcome: Outcome) => number | undefined,
): Matches {
  const matches: Matches = { told: new Map(), suspects: new Set() };
  const byEvent = groupBy(runs, ({ event }) => event);
  const isFree = (run: TimedRun) => !matches.told.has(run);

  /** The runs that could be behind the outcome, newest first. */
  function* before(outcome: Outcome, reach = REACH_MS): Generator<TimedRun> {
    const [ofEvent, time] = [byEvent.get(outcome.event) ?? [], Date.parse(outcome.time)];
    const earliest = Math.max(time - reach, calledAt(outcome) ?? 0);
    for (let index = countUpTo(ofEvent, time + SLACK_MS) - 1; index >= 0; index--) {
      const run = ofEvent[index];
      if (!run || run.at < earliest) return;
      // The slack may reach a quick run of the next firing, which began too late to be behind this.
      if (run.durationMs !== null && startOf(run) > time + ROUNDING_MS) continue;
      if (!outcome.matched || !run.matched || outcome.matched === run.matched) yield run;
    }
  }

  function claim(outcome: Outcome, fits: (run: TimedRun) => boolean, reach?: number): boolean {
    for (const run of before(outcome, reach)) if (isFree(run) && fits(run)) return !!matches.told.set(run, outcome);
    return false;
  }

  /** An answer arrives turns later, so only a hook that is alone in the background is known to have given it. */
  function claimBackground(outcome: Outcome): void {
    const started = [...before(outcome)].filter(run => run.background && isFree(run));
    if (started[0] && started.every(({ command }) => command === started[0]?.command))
      matches.told.set(started[0], outcome);
  }

  /** The runs that exited with 0 on the outcome's call, or else along with the last one before it. */
  function firingOf(outcome: Outcome): TimedRun[] {
    const [last] = before(outcome, AT_ONCE_MS);
    const since = calledAt(outcome) ?? (last ? startOf(last) : Infinity);
    const reach = Math.min(REACH_MS, Date.parse(outcome.time) - since);
    return [...before(outcome, reach)].filter(({ exitCode }) => exitCode === 0);
  }

  /** JSON on exit 0 has no name in the transcript. If it is one line, the log shows who was running when it was printed. */
  function claimAnswer(outcome: Outcome): void {
    const firing = firingOf(outcome);
    const free = firing.filter(isFree);
    const quoted = JSON.stringify(outcome.message.split('\n')[0]?.slice(0, QUOTED)).slice(1, -1);
    const isDuring = (run: TimedRun, at: number) => startOf(run) <= at && at <= run.at;
    const printed = answers.filter(({ at, answer }) => free.some(run => isDuring(run, at)) && answer.includes(quoted));
    const running = free.filter(run => printed.some(({ at }) => isDuring(run, at)));
    const suspects = running.length > 0 ? running : free;
    const [first] = suspects;
    const isOnlyPrinter = suspects.length <= printed.length && suspects.every(run => run.command === first?.command);
    const isOnlyHook = firing.length === 1 && hooks.hasOnlyCommands(outcome.event);
    if (first && (isOnlyPrinter || isOnlyHook)) matches.told.set(first, outcome);
    else for (const run of suspects) matches.suspects.add(run);
  }

  const unclaimed = outcomes.filter(outcome => {
    const { command } = outcome;
    return !command || !claim(outcome, run => hooks.isSame(command, run.command ?? '') && endedAlike(outcome, run));
  });
  for (const outcome of unclaimed) {
    const { command, durationMs, background, result } = outcome;
    const reach = eventNamed(outcome.event)?.loops ? REACH_MS : AT_ONCE_MS;
    if (command && hooks.has(command)) continue;
    // A status message that the settings have lost leaves only the duration to go by.
    if (command) claim(outcome, run => durationMs !== null && run.durationMs === durationMs, reach);
    else if (background) claimBackground(outcome);
    else if (result !== 'error' && result !== 'timeout') claimAnswer(outcome);
  }
  return matches;
}
