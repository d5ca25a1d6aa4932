// A finished run, and what the view is told of it.
import { memoize } from '../../../core/memo';
import { below } from '../../../core/paths';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import type { Report } from '../../../core/running/dry-run/report';
import type { FileChange } from '../../../core/running/trace/trace';
import { realPathOf } from '../../../node/files/paths';
import type { DryRun } from '../../../node/run/gate';
import type { RunState, ShownChange } from '../../../protocol/run-view';
import type { Snapshot } from '../../running/snapshot';
import { withEditorCaveats } from './answers';
import type { CaseRun } from './case-run';
import type { RunStart } from './script-marks';
import type { VerifiedRun } from './stop-verification';

export interface RunOptions {
  anyway?: string[];
  verifying?: boolean;
}

export interface LastRun extends CaseRun, Partial<Omit<VerifiedRun, keyof CaseRun>> {
  options: RunOptions;
  start: RunStart;
  snapshot: Snapshot;
  suspects: RunState['suspects'];
  stateFound?: CaseSeed['state'];
  shownOnce: <T extends object>(value: T) => T;
}

/** As `shown`, and once for each value, since a trace is large and the view is sent its state at every keystroke. */
export const shownOnceBy = ({ shown }: DryRun) => memoize(shown<object>, new WeakMap()) as LastRun['shownOnce'];

/** The view has no use for a trace's lines, or for the texts of files. */
const withoutLines = (report: Report): Report => ({
  ...report,
  changes: undefined,
  handlers: report.handlers.map(({ trace, ...handler }) => ({
    ...handler,
    trace: trace && { ...trace, lines: [], notRun: [] },
  })),
});

function shownChange({ path, change, before, after }: FileChange, project: string): ShownChange {
  const noDiff = before === undefined ? 'no diff' : before === after ? 'no difference to show' : undefined;
  return { path: below(realPathOf(project), path) ?? path, change, noDiff };
}

export function resultOf(
  last: LastRun,
  project: string,
  modelAnswered: boolean,
): Pick<RunState, 'report' | 'changes' | 'judgement' | 'verification'> {
  const report = last.shownOnce(last.report);
  const verification = last.verification && last.shownOnce(last.verification);
  // A case may have run in a scratch project.
  const [ranIn = project] = report.handlers.flatMap(({ variables }) => variables?.CLAUDE_PROJECT_DIR ?? []);
  return {
    report: withEditorCaveats(withoutLines(report), modelAnswered, last.snapshot),
    changes: report.changes?.map(change => shownChange(change, ranIn)),
    judgement: last.shown(last.judgement),
    verification: verification && {
      ...verification,
      passes: verification.passes.map(pass => ({ ...pass, report: withoutLines(pass.report) })),
    },
  };
}
