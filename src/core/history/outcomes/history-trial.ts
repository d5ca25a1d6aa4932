import type { Decision } from '../../running/dry-run/decision';
import { plural } from '../../wording';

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
