import { resolve } from 'node:path';
import { runOnce } from '../../src/cli/run-hooks';
import { parseRun } from '../../src/cli/run-arguments';
import { thisMachine } from '../../src/node/machine';

/**
 * What `hookwright run ARGS --json` prints in a scratch place, from the same code, without the cost of starting Node.
 * The hooks are real processes, and get the place's home folder and environment.
 */
export async function runInProcess(place, args, stdin = '') {
  const asked = await parseRun([...args, '-C', place.project], [Buffer.from(stdin)]);
  const machine = { ...thisMachine(place.env), distDir: resolve('dist') };
  const host = { machine, trusted: true, consent: async () => true };
  const signal = AbortSignal.timeout(25_000);
  const { report } = await runOnce(asked, { ...host, signal });
  // A run that was cut short reads as "not blocked", which many cases expect.
  signal.throwIfAborted();
  return JSON.parse(JSON.stringify(report));
}
