// The one place that classifies a run. Verdicts, probes, cases and trials on history all go by it.
import type { ModSummary } from '../../configuration/mod';
import type { EventSpec } from '../../spec/event-spec';
import type { Conclusions, HandlerReport } from './conclusions';
import type { Objection } from './effect';
import type { Proceeds } from './proceeds';

/** What the hooks that answered make of the event. */
export type Decision =
  /** On purpose. */
  | 'blocked'
  /** A hook failed, and Claude Code takes that for an objection. */
  | 'failedClosed'
  | 'halted'
  | 'asked'
  | 'approved'
  /** Nothing is stopped, and Claude is told something. */
  | 'feedback'
  | 'failedOpen'
  | 'notRun'
  | 'passed';

/** Why Claude Code may decide otherwise. */
export type Doubt = 'cancelled' | 'unanswered' | 'unreadFile';

export interface Decided extends Conclusions {
  decision: Decision;
  doubt?: Doubt;
  /** Those that could change it. */
  mods: ModSummary[];
  /** Of a tool call that is yet to be made. */
  proceeds?: Proceeds;
  /** A deny rule refuses the call first, so no hook was run. */
  unasked?: boolean;
  /** What the decision assumes or leaves out, besides any supplied answer. */
  assumptions: string[];
}

/** Whether a hook crashed or timed out, in a dry run or in a session. */
export const isFailure = ({ result }: { result: string }): boolean => result === 'error' || result === 'timeout';

/** The hooks that have a say. */
export const countedIn = ({ handlers }: Pick<Conclusions, 'handlers'>): HandlerReport[] =>
  handlers.filter(({ counts }) => counts);

export const failuresIn = (report: Conclusions): HandlerReport[] => countedIn(report).filter(isFailure);

/** It failed, or did not do what its author probably meant. */
export const wentAmiss = (run: HandlerReport): boolean => isFailure(run) || run.notes.length > 0;

/** Claude stops, and is woken at once. Claude Code counts that as a block: it sets stop_hook_active, and has the same limit. */
export const wakesAfterStop = (report: Conclusions): boolean =>
  report.event === 'Stop' && countedIn(report).some(({ wakes }) => wakes);

export function decide(event: EventSpec, conclusions: Conclusions, objections: Objection[]): Decision {
  const { blocked, halted, permission, messages, outputs } = conclusions;
  const isAccident = objections.length > 0 && objections.every(({ by }) => by === 'failure');
  if (blocked) return isAccident ? 'failedClosed' : 'blocked';
  if (halted) return 'halted';
  if (permission === 'ask') return 'asked';
  if (permission === 'allow') return 'approved';
  if (countedIn(conclusions).length === 0) return 'notRun';
  if (wakesAfterStop(conclusions)) return 'feedback';
  if (!event.guard && messages.length > 0 && outputs.displayContent === undefined)
    return isAccident ? 'failedClosed' : 'feedback';
  return failuresIn(conclusions).length > 0 ? 'failedOpen' : 'passed';
}

export function doubtAbout(conclusions: Conclusions, hasUnreadFile: boolean): Doubt | undefined {
  if (countedIn(conclusions).some(({ result }) => result === 'cancelled')) return 'cancelled';
  // No other hook could lift a block.
  if (conclusions.blocked) return undefined;
  if (conclusions.undecided.length > 0) return 'unanswered';
  return hasUnreadFile ? 'unreadFile' : undefined;
}
