import { countedIn, isFailure } from '../dry-run/decision';
import { jsonObjectIn } from '../dry-run/read-output';
import type { HandlerReport, Report } from '../dry-run/report';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { valueAt } from '../../spec/shape';
import type { Expectation } from './case-file';

/** What a case needs to know of how one hook ended. */
export interface ExplainedOutcome extends Pick<HandlerReport, 'result' | 'stdout'> {
  message: string;
  background?: boolean;
  notes?: string[];
}

/** A refused tool call has one message: that of whichever guard finished last. */
const keepsOneMessage = (event: EventSpec) => !!event.guard && isToolEvent(event);

/** What a dry run showed, with texts at their full length. */
export function expectedOfReport(event: EventSpec, report: Report): Expectation {
  const counted = countedIn(report);
  const isRace = keepsOneMessage(event) && counted.filter(({ result }) => result === 'blocked').length > 1;
  const messages = isRace || counted.some(isFailure) ? [] : report.messages;
  return {
    blocked: report.blocked,
    claudeSees: messages.map(({ text }) => text),
    ...(report.permission && !report.blocked && { permission: report.permission }),
    ...(report.halted && !report.blocked && { halted: true }),
    hookError: false,
    ...(counted.length === 0 && { fires: false }),
  };
}

/** What one hook's outcome showed. `alone` says that the case runs no other hook. */
export function expectedOfOutcome(event: EventSpec, outcome: ExplainedOutcome, alone: boolean): Expectation {
  const { result, message, stdout, background, notes = [] } = outcome;
  const answer = background ? undefined : jsonObjectIn(stdout);
  const permission = valueAt(answer, 'hookSpecificOutput.permissionDecision');
  const halted = answer?.continue === false;
  const sendsBack = !!event.loops && result === 'feedback' && !background;
  const blocked = result === 'blocked' || sendsBack || permission === 'defer';

  const objects = (result === 'blocked' || result === 'feedback') && !halted && !event.guard?.endsTurn;
  const isReason = message !== stdout.trim() && !notes.includes(message);
  const reachesClaude = event.exit2 === 'claude' || event.exit2 === 'ignored';
  const isCertain = alone || !keepsOneMessage(event);
  return {
    blocked,
    claudeSees: objects && isReason && reachesClaude && isCertain ? [message] : [],
    ...(permission === 'ask' && !blocked && { permission }),
    ...(halted && !blocked && { halted }),
    hookError: false,
  };
}
