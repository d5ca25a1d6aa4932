import type { Unit } from '../../../core/checking/code/place';
import type { Launch } from '../../../core/configuration/commands/launch';
import type { TraceRecord } from '../../../core/running/trace/records';

/** One command handler that is about to be traced. */
export interface TracedRun {
  /** These two are as the tracers before this one left them. */
  launch: Launch;
  env: NodeJS.ProcessEnv;
  cwd: string;
  /** Private to this handler, outside the project, and removed after the run. */
  folder: string;
  /** The file in that folder to which every traced process appends its records. It exists. */
  log: string;
  /** dist/tracers. */
  tracers: string;
  platform: NodeJS.Platform;
  /** The code of the hook that the checks have read. */
  units: readonly Unit[];
  /** The shell code that the handler may run, as far as it could be found beforehand. */
  shellCode?: string;
}

export interface Prepared extends Partial<Pick<TracedRun, 'launch' | 'shellCode'>> {
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
}

/** Every tracer is applied to every handler, since any language may start another. */
export interface Tracer {
  /** Names it where it fails. */
  language: string;
  /** If this throws, the hook runs without this tracer. */
  prepare(run: TracedRun): Prepared | Promise<Prepared>;
  /** Reads a record that is not JSON. It may be given the same one more than once. */
  decode?(record: string, run: TracedRun): TraceRecord[];
  /** Takes its own paths out of what the hook wrote. */
  restore?(output: string, records: TraceRecord[]): string;
  /** The last word on all records once the hook has ended, as for what only a parser knows. */
  finish?(records: TraceRecord[], run: TracedRun): TraceRecord[] | Promise<TraceRecord[]>;
}
