import { lineOfGuardrail } from '../../core/editing/guardrails/findings';
import { guardrailNamedIn } from '../../core/guardrails/answer';
import { RULE_FILE } from '../../core/guardrails/rules';
import { folderOf, pathFrom } from '../../core/paths';
import type { Reason } from '../../core/running/dry-run/conclusions';
import { jsonObjectIn } from '../../core/running/dry-run/read-output';
import type { HandlerReport, Report } from '../../core/running/dry-run/report';
import { valueAt } from '../../core/spec/shape';
import { quote } from '../../core/wording';
import { readContent } from '../files/read-content';

function reasonOf({ result, stdout, stderr, scope, file: settings }: HandlerReport, project: string): Reason | [] {
  const answer = (field: string) => valueAt(jsonObjectIn(stdout), `hookSpecificOutput.${field}`);
  const guardrail = guardrailNamedIn(result === 'blocked' ? stderr : String(answer('permissionDecisionReason')));
  if (guardrail === undefined) return [];
  const file = pathFrom(scope === 'user' ? folderOf(folderOf(settings)) : project, RULE_FILE);
  const line = lineOfGuardrail(readContent(file)?.text ?? '', guardrail);
  const does = result === 'blocked' ? 'blocks' : answer('permissionDecision') === 'ask' ? 'asks about' : 'allows';
  return { text: `The guardrail ${quote(guardrail)} ${does} this.`, guardrail, ...(line && { file, line }) };
}

/** The report, with the guardrail that decided as its first reason. */
export function namingGuardrails(report: Report, project: string): Report {
  const { event, handlers, blocked, verdict } = report;
  if (event !== 'PreToolUse') return report;
  const deciding = handlers.filter(({ counts, result }) => counts && result === (blocked ? 'blocked' : 'ok'));
  const named = deciding.flatMap(handler => reasonOf(handler, project));
  return { ...report, verdict: { ...verdict, reasons: [...named, ...verdict.reasons] } };
}
