import type { HandlerResult } from '../core/running/dry-run/report';

export { isFailure } from '../core/running/dry-run/decision';

/** The colour of a status. An icon and a word always say the same. */
export type Tone = 'block' | 'error' | 'warning' | 'info' | 'ok' | 'quiet';

/** How the end of one handler's run is shown, in every view. */
export const RESULTS: Record<HandlerResult, { word: string; icon: string; tone: Tone }> = {
  ok: { word: 'OK', icon: 'check', tone: 'ok' },
  blocked: { word: 'Blocked', icon: 'circle-slash', tone: 'block' },
  feedback: { word: 'Feedback', icon: 'comment', tone: 'info' },
  error: { word: 'Failed', icon: 'error', tone: 'error' },
  timeout: { word: 'Timed out', icon: 'watch', tone: 'warning' },
  undecided: { word: 'Needs an answer', icon: 'question', tone: 'info' },
  cancelled: { word: 'Cancelled', icon: 'debug-stop', tone: 'quiet' },
  skipped: { word: 'Skipped', icon: 'debug-step-over', tone: 'quiet' },
};
