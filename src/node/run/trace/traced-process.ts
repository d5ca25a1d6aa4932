import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Unit } from '../../../core/checking/code/place';
import type { Launch } from '../../../core/configuration/commands/launch';
import type { Execution } from '../../../core/running/dry-run/execution';
import { overheadOf, RECORD_END, type TraceRecord } from '../../../core/running/trace/records';
import type { Machine } from '../../machine';
import { inTemporaryFolder } from '../../scratch';
import { runProcess, type SpawnOptions } from '../spawn';
import { nodeTracer } from './node';
import { python } from './python';
import { shellTracer } from './shell';
import type { TracedRun, Tracer } from './tracer';

/** The shell's is first, since the others read the programs that it finds. */
const TRACERS: Tracer[] = [shellTracer, nodeTracer, python];

/** Each process keeps to about 1 MB, but a hook may start any number. */
const LONGEST_LOG = 16 * 1024 * 1024;
/** A hook that spins for ever may add to its overhead for ever too. */
const MOST_EXTRA_MS = 30_000;

const failure = (what: string): TraceRecord => ({ kind: 'untraced', pid: 0, what, why: 'failed' });

/** As `runProcess`, with the records of all that it started, and less the time that tracing took. */
export function runTraced(
  launch: Launch,
  options: SpawnOptions,
  machine: Machine,
  units: readonly Unit[],
): Promise<Execution> {
  return inTemporaryFolder(async folder => {
    const { cwd, env, extendFor } = options;
    const log = join(folder, 'log');
    writeFileSync(log, '', { mode: 0o600 });
    const tracers = join(machine.distDir, 'tracers');
    let run: TracedRun = { launch, env, cwd, folder, log, tracers, units, platform: machine.platform };
    const failures: TraceRecord[] = [];
    for (const tracer of TRACERS) {
      try {
        run = { ...run, ...(await tracer.prepare(run)) };
      } catch {
        failures.push(failure(tracer.language));
      }
    }

    const withOverhead = (stdout: string) =>
      Math.max(0, extendFor?.(stdout) ?? 0) + Math.min(overheadOf(readLog(run)), MOST_EXTRA_MS);
    const execution = await runProcess(run.launch, { ...options, env: run.env, extendFor: withOverhead });
    let records = readLog(run);
    for (const tracer of TRACERS) {
      try {
        for (const stream of ['stdout', 'stderr'] as const)
          execution[stream] = tracer.restore?.(execution[stream], records) ?? execution[stream];
        records = (await tracer.finish?.(records, run)) ?? records;
      } catch {
        failures.push(failure(tracer.language));
      }
    }
    const durationMs = Math.max(0, execution.durationMs - overheadOf(records));
    return { ...execution, durationMs, records: [...records, ...failures] };
  });
}

function readLog(run: TracedRun): TraceRecord[] {
  let text: string, isCut: boolean;
  try {
    const file = openSync(run.log, 'r');
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, LONGEST_LOG));
    [text, isCut] = [bytes.toString('utf8', 0, readSync(file, bytes)), size > LONGEST_LOG];
    closeSync(file);
  } catch {
    // The hook has emptied the temporary folder.
    return [failure('The hook')];
  }
  // What follows the last end is a record that is still being written.
  const records = text
    .split(RECORD_END)
    .slice(0, -1)
    .flatMap(record => decoded(record, run));
  return isCut ? [...records, { kind: 'untraced', pid: 0, what: 'The rest of the run', why: 'limit' }] : records;
}

function decoded(record: string, run: TracedRun): TraceRecord[] {
  try {
    if (record.startsWith('{')) return [JSON.parse(record) as TraceRecord];
    return TRACERS.flatMap(tracer => tracer.decode?.(record, run) ?? []);
  } catch {
    return [failure('A line')];
  }
}
