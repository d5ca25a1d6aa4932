import type { FoundCase } from '../../core/running/cases/case-file';
import type { Judgement } from '../../core/running/cases/judge';
import {
  confirmationOf,
  overruled,
  type Confirmation,
  type ConfirmResult,
} from '../../core/running/confirm/confirmation';
import type { ProjectReader } from '../files/project-reader';
import { judgeCase, type CaseEnding } from './case-job';

export type ConfirmedJudgement = Judgement & { real?: Confirmation };

/** Judges a case by what real Claude Code did, and by the dry run where Confirm cannot tell. */
export function judgeConfirmed(
  found: FoundCase,
  project: string,
  reader: ProjectReader,
  dry: CaseEnding,
  confirmed: { scratch: string; result: ConfirmResult } | { error: string },
): ConfirmedJudgement {
  if ('error' in dry) return judgeCase(found, project, reader, dry);
  if ('error' in confirmed) return judgeCase(found, project, reader, confirmed);

  const real = confirmationOf(dry.result.report, confirmed.result);
  // Each run has a scratch folder of its own, and <scratch> in the case stands for the dry run's.
  const claudeSees = real.claudeSees.map(text => text.replaceAll(confirmed.scratch, dry.scratch));
  const report = overruled(dry.result.report, { ...real, claudeSees });
  const { shown } = dry.result;
  return { ...judgeCase(found, project, reader, { ...dry, result: { report, shown } }), real: shown(real) };
}
