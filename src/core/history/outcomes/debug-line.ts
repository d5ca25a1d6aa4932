import { eventNamed } from '../../spec/events';
import type { EventSpec } from '../../spec/event-spec';
import { safeText, type Outcome } from './outcome';

/** A run of a command hook, as the debug log tells it: with no output, and no word of the call that caused it. */
export type LoggedRun = Pick<
  Outcome,
  'event' | 'matched' | 'result' | 'command' | 'exitCode' | 'durationMs' | 'message' | 'background' | 'timeoutMs'
>;

/**
 * `answer`: some hook printed this JSON. The line does not say which.
 * `heartbeat`: written before each request to the model, whether or not there are hooks.
 */
export type DebugLine = { run: LoggedRun } | { answer: string } | { heartbeat: true };

/** Every line that is read holds one of these. */
export const DEBUG_MARKERS = ['Hooks: ', '] completed with status ', '] cancelled'];

const HEARTBEAT = 'Hooks: checkForNewResponses returning';
const ANSWER = 'Hooks: Parsed initial response: ';
/** Events outside the conversation, such as SessionEnd, have neither the prefix nor a duration. */
const RUN =
  /^(?:Hooks: )?(?<event>\w+)(?::(?<matched>.*?))? \[(?<command>[^]*)\] (?<ending>[\w ]+?)(?: \((?<ms>\d+)ms\))?$/;

export const timeOfDebugLine = (line: string): number => Date.parse(/^\d{4}-\S+Z/.exec(line)?.[0] ?? '');

/** A message of several lines is written as a JSON string. */
function messageOf(line: string): string {
  const message = /^\S+ \[[A-Z]+\] (.*)/s.exec(line.trimEnd())?.[1] ?? '';
  try {
    return message.startsWith('"') ? (JSON.parse(message) as string) : message;
  } catch {
    return '';
  }
}

function resultOfExit(event: EventSpec | undefined, exitCode: number, matched?: string): LoggedRun['result'] {
  if (exitCode === 0) return 'ok';
  if (exitCode !== 2 || !event || event.exit2 === 'ignored') return 'error';
  const isDisregarded = !!matched && event.guard?.unless?.[event.matcher?.field ?? ''] === matched;
  if (event.guard && !isDisregarded) return 'blocked';
  return event.exit2 === 'claude' ? 'feedback' : 'error';
}

function endingOf(words: string, event: string, matched?: string): Partial<LoggedRun> | undefined {
  const status = /^(?:finished|completed) with status (\d+)$/.exec(words)?.[1];
  if (status) return { exitCode: Number(status), result: resultOfExit(eventNamed(event), Number(status), matched) };
  const timeoutMs = Number(/^timed out after (\d+)ms$/.exec(words)?.[1]);
  if (timeoutMs) return { result: 'timeout', timeoutMs, message: `Timed out after ${timeoutMs / 1000} s` };
  if (words === 'failed to start') return { result: 'error', message: 'Failed to start' };
  // The time on this line is that of the start, not of the run.
  if (words === 'moved to the background')
    return { background: true, durationMs: null, message: 'Started in the background' };
  // On another event, the person may have interrupted it.
  return words === 'cancelled' && event === 'SessionEnd' ? { result: 'timeout', message: 'Timed out' } : undefined;
}

/** Undefined for a line that says nothing of a hook's run, or says it in words that are not known. */
export function readDebugLine(line: string): DebugLine | undefined {
  const message = messageOf(line);
  if (message.startsWith(HEARTBEAT)) return { heartbeat: true };
  if (message.startsWith(ANSWER)) return { answer: safeText(message.slice(ANSWER.length)) };
  const { event = '', matched, command, ending = '', ms } = RUN.exec(message)?.groups ?? {};
  const ended = (eventNamed(event) || message.startsWith('Hooks: ')) && endingOf(ending, event, matched);
  if (!ended) return undefined;
  const named = { event, matched: matched && safeText(matched), command: safeText(command) };
  return { run: { ...named, result: 'ok', exitCode: null, durationMs: ms ? Number(ms) : null, message: '', ...ended } };
}
