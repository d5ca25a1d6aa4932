// What the starting calls show to be wrong with the hooks themselves.
import { groupBy } from '../../group-by';
import { plural } from '../../wording';
import { countedIn } from '../dry-run/decision';
import type { HandlerReport, Report } from '../dry-run/report';
import { isBroken, runsOf, stopsCall } from './deciders';
import { failureNote } from './judge';
import type { HookFailure, Probe } from './result';

const byHook = (runs: HandlerReport[]) => [...groupBy(runs, ({ id }) => id).values()];

function asFailures(runs: HandlerReport[]): HookFailure[] {
  return byHook(runs).flatMap(alike =>
    alike.slice(0, 1).map(run => ({
      name: run.name,
      calls: alike.length,
      blocks: !!run.failedClosed,
      cause: run.notes[0] ?? failureNote(run),
    })),
  );
}

/** Where none of the probed hooks was ever started, each says why not. */
function neverRan(reports: Report[], guard: string | undefined): string[] {
  if (reports.some(report => runsOf(guard, report).length > 0)) return [];
  return (reports[0]?.handlers ?? [])
    .filter(({ id }) => !guard || id === guard)
    .map(({ name, why }) => `${name} was never started. ${why}`);
}

/** Such as a program that is missing, after which the hook exits 0. */
function mishaps(reports: Report[], guard: string | undefined): string[] {
  const runs = reports.filter(report => !stopsCall(report)).flatMap(report => runsOf(guard, report));
  const noted = runs.filter(run => run.result === 'ok' && !isBroken(run) && run.notes.length > 0);
  return byHook(noted).flatMap(([first]) => first?.notes[0] ?? []);
}

/** Another hook's failure is only a note, unless it blocks, which hides what the guard does. */
export function troubleIn(reports: Report[], guard: string | undefined): Pick<Probe, 'failures' | 'notes'> {
  const own = new Set(reports.flatMap(report => runsOf(guard, report)));
  const broken = reports.flatMap(countedIn).filter(isBroken);
  const matters = (run: HandlerReport) => own.has(run) || !!run.failedClosed;
  const elsewhere = asFailures(broken.filter(run => !matters(run)));
  return {
    failures: asFailures(broken.filter(matters)),
    notes: [
      ...neverRan(reports, guard),
      ...mishaps(reports, guard),
      ...elsewhere.map(
        ({ name, calls, cause }) => `Another hook, ${name}, fails on ${plural(calls, 'call')}. ${cause}`,
      ),
    ],
  };
}
