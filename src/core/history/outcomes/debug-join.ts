import type { Call } from '../call';
import { eventNamed, isOlder, isToolEvent } from '../../spec/events';
import type { KnownHooks } from './attribute';
import { countUpTo, matchRuns, SLACK_MS, startOf, type DebugRecord, type TimedRun } from './debug-match';
import type { Outcome } from './outcome';

export interface LoggedSession extends DebugRecord {
  session: string;
  cwd: string;
}

/** A call, from when it was made until its result. */
interface Span {
  call: Call;
  from: number;
  to: number;
}

const PROMPT_REACH_MS = 5000;
const SUSPECT = 'Exited with 0. It may have given the answer that is listed without a name: neither record says.';

/** The oldest version that is known to log each run. 2.1.240 writes a log without them. */
const LOGS_RUNS_SINCE = '2.1.341';
const HEARTBEAT_REACH_MS = 2000;

/** Whether the log was written all through the call. A session may start its log late, or be resumed without one. */
export function isCovered({ tool, time, endedAt, version = '' }: Call, heartbeats: readonly { at: number }[]): boolean {
  if (isOlder(version, LOGS_RUNS_SINCE)) return false;
  const hasBeat = (from: number, to: number) => countUpTo(heartbeats, to) > countUpTo(heartbeats, from - 1);
  const [made, ended] = [Date.parse(time), Date.parse(endedAt ?? '')];
  if (!tool) return hasBeat(made - HEARTBEAT_REACH_MS, made + HEARTBEAT_REACH_MS);
  return !!ended && hasBeat(0, made) && hasBeat(ended, ended + HEARTBEAT_REACH_MS);
}

/** Oldest first. A call that has no result, as after a crash, is over by the next prompt. */
function spansOf(newestFirst: readonly Call[]): Span[] {
  let nextPrompt = Infinity;
  const spans = newestFirst.map(call => {
    const from = Date.parse(call.time);
    if (!call.tool) nextPrompt = from;
    return { call, from, to: call.endedAt ? Date.parse(call.endedAt) : nextPrompt };
  });
  return spans.reverse();
}

/** Gives the calls that could have caused each run. Ask in the order in which the runs ended. */
function causeFinder(spans: readonly Span[]): (run: TimedRun) => Span[] {
  const prompts = spans.filter(({ call }) => !call.tool);
  const waiting = spans.filter(({ call }) => call.tool).reverse();
  let open: Span[] = [];
  return run => {
    const event = eventNamed(run.event);
    if (run.event.startsWith('UserPrompt')) {
      const distance = ({ from }: Span) => Math.max(0, startOf(run) - from, from - run.at);
      const near = prompts.filter(prompt => distance(prompt) <= PROMPT_REACH_MS);
      return near.sort((a, b) => distance(a) - distance(b)).slice(0, 1);
    }
    if (!event || !isToolEvent(event)) return [];
    while ((waiting.at(-1)?.from ?? Infinity) <= run.at) open.push(...waiting.splice(-1));
    open = open.filter(({ to }) => to + SLACK_MS >= run.at);
    const ofTool = open.filter(({ call }) => call.tool === run.matched);
    // The slack is only for a result that is stamped just before its last hook's line.
    const running = ofTool.filter(({ to }) => to >= run.at);
    return running.length > 0 ? running : ofTool;
  };
}

function causedBy({ tool, toolUseId, input, agent, cwd, origin }: Call): Partial<Outcome> {
  return { agent, cwd, origin, ...(tool && { toolUseId, input }) };
}

/** Each run's outcome, with what it was made of, so that one that has not changed stays the same object. */
const made = new WeakMap<TimedRun, { parts: unknown[]; outcome: Outcome }>();

function remembered(run: TimedRun, parts: unknown[], make: () => Outcome): Outcome {
  const known = made.get(run);
  if (known?.parts.length === parts.length && known.parts.every((part, index) => part === parts[index]))
    return known.outcome;
  const outcome = make();
  made.set(run, { parts, outcome });
  return outcome;
}

function completed(outcome: Outcome, run: TimedRun): Outcome {
  return {
    ...outcome,
    loggedAs: run.id,
    command: outcome.command ?? run.command,
    matched: outcome.matched ?? run.matched,
    durationMs: outcome.durationMs ?? run.durationMs,
    background: outcome.background ?? run.background,
  };
}

/** One outcome for each run of a session, from its transcripts' outcomes, its debug log and its calls, newest first. */
export function withDebugLog(
  outcomes: readonly Outcome[],
  log: LoggedSession,
  calls: readonly Call[],
  hooks: KnownHooks,
): Outcome[] {
  const spans = spansOf(calls);
  const starts = new Map(spans.flatMap(({ call, from }) => (call.toolUseId ? [[call.toolUseId, from] as const] : [])));
  const { told, suspects } = matchRuns(outcomes, log, hooks, ({ toolUseId }) => starts.get(toolUseId ?? ''));
  const causesOf = causeFinder(spans);

  const logged = log.runs.map(run => {
    const recorded = told.get(run);
    if (recorded) return remembered(run, [recorded], () => completed(recorded, run));
    const causes = causesOf(run);
    const call = causes.length === 1 ? causes[0]?.call : undefined;
    const [unsure, underWay] = [suspects.has(run), causes.some(({ to }) => to === Infinity)];
    return remembered(run, [call?.id, unsure, underWay], () => {
      const { at, ...facts } = run;
      const place = { time: new Date(at).toISOString(), session: log.session, cwd: log.cwd };
      const doubt = unsure && { unsure, message: SUSPECT };
      const known = { ...facts, ...place, ...(call && causedBy(call)), ...doubt };
      return { ...known, stdout: '', stderr: '', loggedAs: run.id, logOnly: true, underWay };
    });
  });
  const matched = new Set(told.values());
  return [...outcomes.filter(outcome => !matched.has(outcome)), ...logged];
}
