import type { Readable } from 'node:stream';
import { STREAM_LIMIT } from '../../core/running/dry-run/execution';

export interface Limits {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Asked whenever the time is up, for how many milliseconds to add to the timeout in all. */
  extension?: () => number;
}

/** A longer delay overflows a timer, which then fires at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Calls `stop` on a timeout or a cancel. Returns the function that stops watching. */
export function enforce(
  { timeoutMs, signal, extension }: Limits,
  stop: (ending: 'timeout' | 'cancelled') => void,
): () => void {
  const cancel = () => stop('cancelled');
  let added = 0;
  const expire = () => {
    const more = (extension?.() ?? 0) - added;
    added += more;
    if (more > 0) timer = setTimeout(expire, more);
    else stop('timeout');
  };
  let timer = signal?.aborted ? setTimeout(cancel) : setTimeout(expire, Math.min(timeoutMs, LONGEST_DELAY));
  signal?.addEventListener('abort', cancel);
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  };
}

export interface Capture {
  text(): string;
  cut: boolean;
}

/** Keeps the start of a stream, and drains the rest so that the writer is not held up. */
export function capture(stream: Readable): Capture {
  const chunks: Buffer[] = [];
  let room = STREAM_LIMIT;
  const captured = { text: () => Buffer.concat(chunks).toString(), cut: false };
  stream.on('data', (chunk: Buffer) => {
    if (chunk.length > room) captured.cut = true;
    if (room > 0) chunks.push(chunk.subarray(0, room));
    room = Math.max(0, room - chunk.length);
  });
  return captured;
}
