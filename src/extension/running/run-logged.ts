import { runMany, type Batch, type FinishedRun, type RunHost } from '../../node/run/gate';
import { log } from '../workbench/log';

/** Runs a batch through the gate, and notes its counts and its time in the log. */
export async function runLogged<Input, Result>(
  what: string,
  batch: Batch<Input, Result>,
  host: RunHost,
): Promise<FinishedRun<Input, Result>[]> {
  const started = Date.now();
  log.info(`${what}: ${batch.inputs.length} to run.`);
  try {
    const runs = await runMany(batch, host);
    const broken = runs.filter(run => 'error' in run).length;
    const cancelled = batch.inputs.length - runs.length;
    log.info(
      `${what}: ${runs.length - broken} ran, ${broken} could not run, ${cancelled} cancelled, in ${Date.now() - started} ms.`,
    );
    return runs;
  } catch (error) {
    log.warn(`${what}: refused or stopped after ${Date.now() - started} ms.`);
    throw error;
  }
}
