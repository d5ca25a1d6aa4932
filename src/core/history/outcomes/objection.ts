import { crashIn, traceIn } from '../../running/dry-run/crash';
import { eventNamed } from '../../spec/events';
import { safeText, type Outcome } from './outcome';

/** The line of a stack trace that says what went wrong, where that is not the first. */
export function crashMessage(stderr: string, command: string): string | undefined {
  const message = traceIn(stderr, command)?.message;
  return message && !stderr.trim().split('\n', 1)[0]?.includes(message) ? safeText(message) : undefined;
}

/** Splits "[command]: reason". The command may hold brackets of its own. */
function labelled(text: string): { command: string; reason: string } | undefined {
  if (!text.startsWith('[')) return undefined;
  const ends = [...text.matchAll(/\]: /g)].map(({ index }) => index);
  const isBalanced = (inner: string) => inner.split('[').length === inner.split(']').length;
  const end = ends.find(index => isBalanced(text.slice(1, index))) ?? ends[0];
  return end === undefined ? undefined : { command: text.slice(1, end), reason: text.slice(end + 3) };
}

/** What the text of a block says of the hook behind it. Only an exit 2 and a failure name their command. */
export function objection(event: string, text: string, known?: string): Partial<Outcome> {
  const label =
    known && text.startsWith(`[${known}]: `)
      ? { command: known, reason: text.slice(known.length + 4) }
      : labelled(text);
  const spec = eventNamed(event);
  const result = spec && !spec.guard ? 'feedback' : 'blocked';
  if (!label) return { result, command: known ?? null, message: text.trim() };

  const { command, reason } = label;
  const [, failure, stderr = ''] =
    /^(failed|timed out); blocking because onFailure is "block"\n?(.*)/s.exec(reason) ?? [];
  const told = { command, message: reason.trim(), failedClosed: true };
  if (failure)
    return {
      ...told,
      message: crashMessage(stderr, command) ?? told.message,
      result: failure === 'failed' ? 'error' : 'timeout',
      stderr,
    };
  const exited = { ...told, exitCode: 2, stderr: reason.trim() === 'No stderr output' ? '' : reason };
  return crashIn(reason, command) ? { ...exited, result: 'error' } : { ...exited, result, failedClosed: undefined };
}
