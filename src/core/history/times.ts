export interface Times {
  medianMs: number | null;
  slowestMs: number | null;
  totalMs: number | null;
}

export function median(values: readonly number[]): number | null {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.length > 0 ? Math.round(sum(middle) / middle.length) : null;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Of the runs whose duration is known. */
export function timesOf(runs: readonly { durationMs: number | null }[]): Times {
  const times = runs.flatMap(({ durationMs }) => durationMs ?? []);
  if (times.length === 0) return { medianMs: null, slowestMs: null, totalMs: null };
  return { medianMs: median(times), slowestMs: Math.max(...times), totalMs: sum(times) };
}
