import type { Decision } from '../../running/dry-run/decision';
import { matchedValue } from '../../running/dry-run/filters';
import { jsonObjectIn } from '../../running/dry-run/read-output';
import type { Report } from '../../running/dry-run/report';
import { eventNamed } from '../../spec/events';
import { valueAt } from '../../spec/shape';
import { plural } from '../../wording';
import { crashMessage } from './objection';
import { mainInput, safeText, type Outcome, type OutcomeResult } from './outcome';

const RESULTS: readonly string[] = ['ok', 'blocked', 'feedback', 'error', 'timeout'] satisfies OutcomeResult[];

const REASONS = [
  'hookSpecificOutput.permissionDecisionReason',
  'hookSpecificOutput.decision.message',
  'reason',
  'hookSpecificOutput.additionalContext',
];

/** The words of a JSON objection, which a real session's row would show. */
function reasonIn(result: string, stdout: string): unknown {
  const answer = result === 'blocked' || result === 'feedback' ? jsonObjectIn(stdout) : undefined;
  return REASONS.map(path => valueAt(answer, path)).find(Boolean);
}

/** A dry run's handlers as outcomes, each with its hook's id and the run's own explanation. */
export function dryRunOutcomes(
  report: Report,
  id: string,
  time: string,
): (Outcome & { hookId: string; notes: string[] })[] {
  const event = eventNamed(report.event);
  const matched = event && matchedValue(event, report.payload);
  return report.handlers
    .filter(({ ran, result }) => ran && RESULTS.includes(result))
    .map(({ id: hookId, result, command, exitCode, durationMs, stdout, stderr, notes, failedClosed, trace }) => ({
      id: `${id} ${hookId}`,
      hookId,
      time,
      event: report.event,
      result: result as OutcomeResult,
      command: safeText(command),
      exitCode,
      // What tracing added is only an estimate, so such a run says nothing of the cost.
      durationMs: trace ? null : durationMs,
      message: safeText(
        (result === 'error' ? crashMessage(stderr, command) : reasonIn(result, stdout)) ??
          (stderr.trim() || stdout.trim() || notes[0]),
      ),
      stdout: safeText(stdout),
      stderr: safeText(stderr),
      failedClosed,
      matched,
      input: mainInput(matched ?? '', report.payload.tool_input),
      notes: notes.map(safeText),
    }));
}

/** One line for a whole trial. `planned` is more than the decisions when it was cancelled. */
export function trialSummary(name: string, decisions: readonly Decision[], planned: number): string {
  const count = (wanted: Decision) => decisions.filter(decision => decision === wanted).length;
  const clause = (decision: Decision, words: string) => count(decision) > 0 && `${words} ${count(decision)}`;
  const [closed, calls] = [count('failedClosed'), plural(decisions.length, 'call')];
  const blocks = count('blocked') + closed;
  const leadsWithAsks = blocks === 0 && count('asked') > 0;

  let lead = `would block ${blocks} of ${calls}${closed > 0 ? `, ${closed} because it fails` : ''}`;
  if (leadsWithAsks) lead = `would ask you about ${count('asked')} of ${calls}`;
  if (decisions.length === 0) lead = 'was not tried';
  return [
    `${name} ${lead}`,
    !leadsWithAsks && clause('asked', 'asks you about'),
    clause('halted', "ends Claude's turn on"),
    clause('failedOpen', 'fails without blocking on'),
    clause('notRun', 'does not run on'),
    decisions.length < planned && `cancelled with ${planned - decisions.length} left`,
  ]
    .filter(Boolean)
    .join('; ');
}
