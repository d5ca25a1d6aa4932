export interface Limits {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Asked at the timeout, for more milliseconds. */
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
  const expire = () => {
    const more = extension?.() ?? 0;
    if (more > 0) timer = setTimeout(() => stop('timeout'), more);
    else stop('timeout');
  };
  let timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_DELAY));
  signal?.addEventListener('abort', cancel);
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  };
}
