export const median = values => values.toSorted((a, b) => a - b)[values.length >> 1];

export const ms = time => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each measurement. They take turns, so that a busy moment hits all alike, and a fifth is warm-up. */
export async function inTurns(rounds, ...measurements) {
  const times = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measurement] of measurements.entries()) times[index].push(await measurement(round));
  }
  return times.map(all => median(all.slice(Math.floor(rounds / 5))));
}
