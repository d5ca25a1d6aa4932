import { isFailure } from '../../running/dry-run/failure';
import type { Report } from '../../running/dry-run/report';
import { plural } from '../../wording';

/** What a guard would make of one past call. */
export type Fate = 'blocked' | 'failedClosed' | 'asked' | 'halted' | 'failedOpen' | 'notRun' | 'passed';

export function fateOf({ handlers, blocked, halted, permission, verdict }: Report): Fate {
  const counted = handlers.filter(({ counts }) => counts);
  if (counted.length === 0) return 'notRun';
  if (blocked) return verdict.kind === 'crashed' ? 'failedClosed' : 'blocked';
  if (halted) return 'halted';
  if (permission === 'ask') return 'asked';
  return counted.some(isFailure) ? 'failedOpen' : 'passed';
}

/** One line for a whole trial. `planned` is more than the fates when it was cancelled. */
export function trialSummary(name: string, fates: readonly Fate[], planned: number): string {
  const count = (wanted: Fate) => fates.filter(fate => fate === wanted).length;
  const clause = (fate: Fate, words: string) => count(fate) > 0 && `${words} ${count(fate)}`;
  const [closed, calls] = [count('failedClosed'), plural(fates.length, 'call')];
  const blocks = count('blocked') + closed;
  const leadsWithAsks = blocks === 0 && count('asked') > 0;

  let lead = `would block ${blocks} of ${calls}${closed > 0 ? `, ${closed} because it fails` : ''}`;
  if (leadsWithAsks) lead = `would ask you about ${count('asked')} of ${calls}`;
  if (fates.length === 0) lead = 'was not tried';
  return [
    `${name} ${lead}`,
    !leadsWithAsks && clause('asked', 'asks you about'),
    clause('halted', "ends Claude's turn on"),
    clause('failedOpen', 'fails without blocking on'),
    clause('notRun', 'does not run on'),
    fates.length < planned && `cancelled with ${planned - fates.length} left`,
  ]
    .filter(Boolean)
    .join('; ');
}
