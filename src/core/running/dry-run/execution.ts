import type { Hook } from '../../configuration/hook';
import type { EventSpec } from '../../spec/event-spec';
import { defaultTimeout } from '../../spec/events';
import type { Handler } from '../../spec/handlers';
import type { TraceRecord } from '../trace/records';
import type { EnvFile } from '../trace/trace';
import { readOutput } from './read-output';

/** How much of each output stream is read. */
export const STREAM_LIMIT = 32 * 1024 * 1024;

/** What came of starting one handler. */
export interface Execution {
  /** `failed`: it could not be started or reached. `unanswered`: it needs an answer that nobody supplied. */
  ending: 'finished' | 'failed' | 'timeout' | 'cancelled' | 'unanswered';
  /** Why it failed. */
  error?: string;
  exitCode?: number;
  signal?: string;
  /** Of an HTTP reply, whose body is `stdout`. */
  status?: number;
  stdout: string;
  stderr: string;
  /** The streams that were longer than STREAM_LIMIT. */
  cut?: ('stdout' | 'stderr')[];
  /** A process that it started still held its output open when it ended. */
  leftChild?: boolean;
  /** The seconds that it had. */
  limit?: number;
  /** Why the worktree that it named cannot be used, as the disk was when it ended. */
  folderFault?: string;
  envFile?: EnvFile;
  /** Of a traced run. */
  records?: TraceRecord[];
  durationMs: number;
}

export const notStarted = (error: string): Execution => ({
  ending: 'failed',
  error,
  stdout: '',
  stderr: '',
  durationMs: 0,
});

/** In seconds: how long a dry run waits, at least, for a hook that Claude Code would never end. */
export const BACKGROUND_WAIT = 60;

/** A timeout ends neither an `async` hook nor one that has answered `{"async": true}`. It does end `asyncRewake`. */
export const outlivesTimeout = (event: EventSpec, handler: Handler, stdout: string): boolean =>
  handler.type === 'command' && !handler.asyncRewake && (!!handler.async || readOutput(event, stdout).kind === 'async');

/** In seconds. `hooks` are all that are configured, since on an event with a budget they decide it together. */
export function timeLimit(
  event: EventSpec,
  handler: Handler,
  hooks: readonly Hook[],
  env: Record<string, string | undefined>,
): number {
  const usual = defaultTimeout(event, handler.type);
  if (!event.budget) return handler.timeout ?? usual;
  const chosen = Number.parseInt(env[event.budget.variable] ?? '') / 1000;
  if (chosen > 0) return Math.min(handler.timeout ?? chosen, chosen);
  const asked = hooks
    .filter(hook => hook.event === event.name && !hook.dropped && !hook.source.plugin)
    .map(hook => hook.handler?.timeout ?? 0);
  return Math.min(handler.timeout ?? usual, Math.max(usual, ...asked), event.budget.most);
}
