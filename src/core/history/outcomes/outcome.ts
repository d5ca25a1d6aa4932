import { maskSecrets } from '../../secrets';
import { eventNamed } from '../../spec/events';
import { mainValue } from '../../wording';

export type OutcomeResult = 'ok' | 'blocked' | 'feedback' | 'error' | 'timeout';

/** How one hook ended. Its texts are masked and cut, so it is safe to show and cheap to keep. */
export interface Outcome {
  id: string;
  /** ISO 8601. */
  time: string;
  event: string;
  result: OutcomeResult;
  /** The hook's command or status message, where the transcript names it. */
  command: string | null;
  exitCode: number | null;
  durationMs: number | null;
  message: string;
  stdout: string;
  stderr: string;
  /** What the matcher was compared with: on a tool event, the tool. */
  matched?: string;
  /** The main input of the tool call. */
  input?: string;
  toolUseId?: string;
  /** The hook failed, and that stopped the action. */
  failedClosed?: boolean;
  background?: boolean;
  timeoutMs?: number;
  /** How many characters of context it gave Claude. */
  contextLength?: number;
  /** The id of its run in the debug log, where that has it. */
  loggedAs?: string;
  /** Only the debug log tells of it, so its output is not known. */
  logOnly?: boolean;
  /** Of a `logOnly` run: an answer that the transcript holds without a name may be its own. */
  unsure?: boolean;
  /** Of a `logOnly` run: its call has no result yet, so the transcript may still tell more. */
  underWay?: boolean;
  session?: string;
  agent?: string;
  cwd?: string;
  /** The transcript's line that tells of it, or of a `logOnly` run's call where that is known. */
  origin?: { file: string; offset: number };
}

export const MOST_OUTCOMES = 5000;
export const LONGEST_TEXT = 2000;

/** Whether it stopped the action, on purpose or by failing. */
export const hasBlocked = ({ result, failedClosed, event }: Outcome): boolean =>
  result === 'blocked' || (!!failedClosed && !!eventNamed(event)?.guard);

/** Oldest first. Times in ISO 8601 sort as text. */
export const byTime = (a: { time: string }, b: { time: string }): number =>
  a.time < b.time ? -1 : a.time > b.time ? 1 : 0;

export function safeText(value: unknown): string {
  if (typeof value !== 'string') return '';
  // Masked before the cut, which could leave half a token that no pattern knows.
  const masked = maskSecrets(value.slice(0, 4 * LONGEST_TEXT));
  // A copy, since a slice would keep all of a huge line in memory.
  return masked.length > LONGEST_TEXT || value.length > 4 * LONGEST_TEXT
    ? [...masked.slice(0, LONGEST_TEXT), '…'].join('')
    : masked;
}

export const mainInput = (tool: string, input: unknown): string => safeText(mainValue(tool, input));
