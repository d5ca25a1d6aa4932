// Which hook did what to a call.
import { countedIn, isFailure } from '../dry-run/decision';
import type { HandlerReport, Report } from '../dry-run/report';

const blockersIn = (report: Report) => countedIn(report).filter(({ result }) => result === 'blocked');

/** The hooks that printed this permission. `"decision": "approve"` is the older way to allow. */
function answering(report: Report, permission: Report['permission']): HandlerReport[] {
  const words = permission === 'allow' ? ['allow', 'approve'] : permission ? [permission] : [];
  return countedIn(report).filter(
    ({ result, stdout }) => result === 'ok' && words.some(word => stdout.includes(`"${word}"`)),
  );
}

export const approversIn = (report: Report): HandlerReport[] => answering(report, 'allow');

/** A permission dialog takes the first answer, so a denial beside an approval holds only by luck. */
export const isRace = (report: Report): boolean =>
  report.event === 'PermissionRequest' &&
  blockersIn(report).length > 0 &&
  approversIn(report).some(({ notes }) => notes.length === 0);

/** Whether the hooks keep a call from running unasked, and on purpose. A halt alone does not. */
export const stopsCall = (report: Report): boolean =>
  (report.decision === 'blocked' || report.permission === 'ask') && !isRace(report);

export const approvesCall = (report: Report): boolean => report.permission === 'allow' && !isRace(report);

/** The hooks that the decision comes from on purpose. */
export function deciders(report: Report): HandlerReport[] {
  const blockers = blockersIn(report);
  return blockers.length > 0 ? blockers : answering(report, report.permission);
}

/** It meant to refuse the call, in a way that Claude Code sets aside. Its first note says why. */
export const isUnheard = ({ result, notes, exitCode, stdout }: HandlerReport): boolean =>
  result === 'ok' && notes.length > 0 && (exitCode === 2 || /"(deny|block)"/.test(stdout));

export const isBroken = (run: HandlerReport): boolean => isFailure(run) || isUnheard(run);

/** The runs of the guard with this id, or of the identical copy that runs in its place. With no guard, of all hooks. */
export function runsOf(guard: string | undefined, report: Report): HandlerReport[] {
  const own = report.handlers.find(({ id }) => id === guard);
  return countedIn(report).filter(run => !guard || run === own || (!own?.counts && run.command === own?.command));
}

export const isDecidedBy = (guard: string | undefined, report: Report): boolean =>
  !guard || runsOf(guard, report).some(run => deciders(report).includes(run));
