import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { readContent } from '../files/read-content';
import { inTemporaryFolder, removeFolder } from '../scratch';
import { askingOnce, requireTrust, runOne, RunRefused, type Executor, type Job, type RunHost } from './run-one';

export interface Batch<Input, Result> {
  inputs: readonly Input[];
  /** Called when the input's turn comes, with its own empty folder. An error fails that input alone. */
  prepare(input: Input, scratch: string): Job;
  executor: Executor<Result>;
  /** How many may run at once. One by default, since hooks share the project's folder. */
  parallel?: number;
  onStart?(input: Input): void;
  /** Called as each run ends. `done` counts them. */
  onFinish?(run: FinishedRun<Input, Result>, done: number): void;
}

/** `error` says why the input could not be run. A hook that fails is a result like any other. */
export type FinishedRun<Input, Result> = { input: Input; durationMs: number } & (
  | { request: RunRequest; scratch: string; result: Result; readBack: Record<string, string | undefined> }
  | { error: string }
);

/**
 * Gives the finished runs in the order of their inputs. After a cancel, those that were cut short or never started are
 * left out. Throws `RunRefused` without trust or consent. By the time it settles, no hook or scratch folder is left.
 */
export async function runMany<Input, Result>(
  batch: Batch<Input, Result>,
  asking: RunHost,
): Promise<FinishedRun<Input, Result>[]> {
  requireTrust(asking);
  const host = askingOnce(asking);
  const waiting = batch.inputs.entries();
  const finished: (FinishedRun<Input, Result> | undefined)[] = [];
  const failures: unknown[] = [];
  const isStopped = () => host.signal?.aborted || failures.length > 0;
  let done = 0;
  // The next run does not wait for the last one's folder to go.
  const removals: Promise<void>[] = [];
  const removeMeanwhile = (folder: string) => removals.push(removeFolder(folder));

  async function work() {
    for (const [index, input] of waiting) {
      // Inputs that start no process would otherwise keep a cancel from being heard.
      await nextTurn();
      if (isStopped()) return;
      batch.onStart?.(input);
      const run = await runAlone(input, batch, host, removeMeanwhile);
      if (isStopped()) return;
      finished[index] = run;
      batch.onFinish?.(run, ++done);
    }
  }

  const workers = Array.from({ length: Math.max(1, batch.parallel ?? 1) }, work);
  await Promise.all(workers.map(worker => worker.catch((error: unknown) => failures.push(error))));
  await Promise.all(removals);
  if (failures.length > 0 && !host.signal?.aborted) throw failures[0];
  return finished.filter(run => run !== undefined);
}

async function runAlone<Input, Result>(
  input: Input,
  batch: Batch<Input, Result>,
  host: RunHost,
  remove: (folder: string) => void,
): Promise<FinishedRun<Input, Result>> {
  const started = performance.now();
  const ending = await inTemporaryFolder(async scratch => {
    const job = batch.prepare(input, scratch);
    const [{ play }, { executor }] = [job, batch];
    const result = await (play
      ? executor.play?.({ ...job, play }, scratch, executor, host)
      : runOne(job, scratch, executor, host));
    if (result === undefined) return { error: 'Steps cannot be played this way.' };
    const readBack = Object.fromEntries((job.readBack ?? []).map(path => [path, readContent(path)?.text]));
    return { request: job.request, scratch, result, readBack };
  }, remove).catch((error: unknown) => {
    if (error instanceof RunRefused) throw error;
    return { error: (error as Error).message };
  });
  return { input, durationMs: Math.round(performance.now() - started), ...ending };
}
