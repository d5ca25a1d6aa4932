import type { Report } from '../../../core/running/dry-run/report';
import { SUPPLIED_ANSWER } from '../../../core/running/dry-run/verdict';
import type { Basis } from '../../project/basis';
import { unsavedCaveats } from '../../project/unsaved';

const MODEL_ANSWER = 'This rests on an answer from your own Claude Code, which only approximates the real call.';

/** Adds what only the editor knows about a run. */
export function withEditorCaveats(report: Report, modelAnswered: boolean, basis: Basis): Report {
  const caveats = report.verdict.caveats.map(text => (modelAnswered && text === SUPPLIED_ANSWER ? MODEL_ANSWER : text));
  return { ...report, verdict: { ...report.verdict, caveats: [...caveats, ...unsavedCaveats(report, basis)] } };
}
