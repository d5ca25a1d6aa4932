export interface Limits {
  timeoutMs: number;
  signal?: AbortSignal;
}

/** A longer delay overflows a timer, which then fires at once. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Calls `stop` on a timeout or a cancel. Returns the function that stops watching. */
export function enforce({ timeoutMs, signal }: Limits, stop: (ending: 'timeout' | 'cancelled') => void): () => void {
  const cancel = () => stop('cancelled');
  const timer = setTimeout(() => stop('timeout'), Math.min(timeoutMs, LONGEST_DELAY));
  signal?.addEventListener('abort', cancel);
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  };
}
