import type { ShownResult } from '../core/running/dry-run/shown-results';

export { isFailure } from '../core/running/dry-run/decision';

/** The colour of a status. An icon and a word always say the same. */
export type Tone = 'block' | 'error' | 'warning' | 'info' | 'ok' | 'quiet';

/** How the end of one handler's run is shown, in every view. */
export const RESULTS: Record<ShownResult, { word: string; icon: string; tone: Tone }> = {
  ok: { word: 'OK', icon: 'check', tone: 'ok' },
  letThrough: { word: 'Not blocked', icon: 'arrow-right', tone: 'quiet' },
  missed: { word: 'Not blocked', icon: 'warning', tone: 'warning' },
  amiss: { word: 'Warning', icon: 'warning', tone: 'warning' },
  blocked: { word: 'Blocked', icon: 'circle-slash', tone: 'block' },
  feedback: { word: 'Feedback', icon: 'comment', tone: 'info' },
  error: { word: 'Failed', icon: 'error', tone: 'error' },
  timeout: { word: 'Timed out', icon: 'watch', tone: 'warning' },
  undecided: { word: 'Needs an answer', icon: 'question', tone: 'info' },
  cancelled: { word: 'Cancelled', icon: 'debug-stop', tone: 'quiet' },
  skipped: { word: 'Skipped', icon: 'debug-step-over', tone: 'quiet' },
};
