// How the hooks ended in real Claude Code. It does not say which hook ended how, so they are compared as a whole.
import { eventNamed } from '../../spec/events';
import type { JsonObject } from '../../spec/shape';
import { crashIn } from '../dry-run/crash';
import { countedIn, failuresIn, isFailure } from '../dry-run/decision';
import type { HandlerReport, Report } from '../dry-run/report';
import { isHookResponse, type Recording } from './recording';
import type { Scene } from './scene';

export interface HookEnding {
  /** `success`, `error`, or `cancelled` for a timeout. */
  outcome: string;
  exitCode: number;
  stderr: string;
}

export const endingOf = ({ outcome, exit_code, stderr }: JsonObject): HookEnding => ({
  outcome: String(outcome),
  exitCode: typeof exit_code === 'number' ? exit_code : 1,
  stderr: typeof stderr === 'string' ? stderr.trim() : '',
});

/** Of the scene's hooks that ended between this turn of the model and the next. Turn 0 is the session's start. */
export function endingsAfter(turn: number, { event, source }: Scene, { messages, turnsAt }: Recording): HookEnding[] {
  return messages
    .slice(turnsAt[turn - 1] ?? 0, turnsAt[turn])
    .filter(message => isHookResponse(message, event) && (!source || message.hook_name === `${event}:${source}`))
    .map(endingOf);
}

/** Claude Code reports an error for every exit but 0, even where it then goes by the hook's answer. */
function hasFailed({ outcome, exitCode, stderr }: HookEnding, report: Report): boolean {
  if (outcome !== 'error') return outcome !== 'success';
  const counted = countedIn(report);
  const meantSo = counted.filter(run => !isFailure(run) && run.exitCode === exitCode);
  if (exitCode !== 2) return exitCode === 0 || meantSo.length === 0;
  if (meantSo.some(run => run.stderr.trim() === stderr)) return false;
  const event = eventNamed(report.event);
  const takesObjections = !!event?.guard || event?.exit2 === 'claude';
  return !takesObjections || !!crashIn(stderr, counted.map(({ command }) => command).join('\n'));
}

/** What went wrong with each hook that failed. `report` is the dry run of the same input. */
export function failuresAmong(endings: HookEnding[], report: Report): string[] {
  return endings
    .filter(ending => hasFailed(ending, report))
    .map(({ outcome, exitCode, stderr }) =>
      outcome === 'cancelled' ? 'It timed out.' : stderr || `It exited ${exitCode}, with no stderr output.`,
    );
}

/** The hooks whose endings Claude Code reports. */
const isReported = ({ type }: HandlerReport) => type === 'command' || type === 'http';

/** Whether more or fewer hooks failed than in the dry run. An ending that is missing proves nothing. */
export function failuresCompared(endings: HookEnding[], report: Report): 'more' | 'fewer' | undefined {
  const expected = failuresIn(report).filter(isReported).length;
  if (failuresAmong(endings, report).length > expected) return 'more';
  const succeeded = endings.filter(({ outcome }) => outcome === 'success').length;
  return expected > 0 && succeeded >= countedIn(report).filter(isReported).length ? 'fewer' : undefined;
}
