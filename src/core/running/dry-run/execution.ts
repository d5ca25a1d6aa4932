/** How much of each output stream is kept. */
export const STREAM_LIMIT = 1024 * 1024;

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
  durationMs: number;
}

export const notStarted = (error: string): Execution => ({
  ending: 'failed',
  error,
  stdout: '',
  stderr: '',
  durationMs: 0,
});
