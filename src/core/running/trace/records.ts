// What the tracers write to a handler's log. The order of the records is the order of events.

/** Ends each record, which is appended in one write. */
export const RECORD_END = '\x1e\n';

/** Under these flags, Node may refuse to read the tracer, and then runs nothing. */
export const NODE_PERMISSIONS = /--(permission|experimental-(permission|policy))(?![\w-])/;

/** A line of the hook's own code, counted from 1. Code that is in no file has `inline`, its text, and no `file`. */
export interface CodeLine {
  file?: string;
  inline?: string;
  line: number;
}

export interface Test {
  text: string;
  holds: boolean;
}

/** What a tracer could not follow, and why. `unfollowed` words each. */
export type UntracedReason =
  /** A program in a language that has no tracer, or a binary. */
  | 'language'
  | 'powershell'
  /** The hook of guardrails, whose verdict names the rule that decided. */
  | 'generated'
  | 'http'
  /** It was started so that it loads no tracer, as with `python3 -I` or `env -i`. */
  | 'isolated'
  /** It uses the means of tracing itself, as with its own DEBUG trap or `sys.settrace`. */
  | 'conflict'
  /** Its code could not be parsed, or has no source map. */
  | 'unreadable'
  /** The trace reached its size. */
  | 'limit'
  /** The tracer itself failed. */
  | 'failed';

export type TraceEvent =
  /** It ran. A later record of the line adds to its values, or replaces them. */
  | (CodeLine & { kind: 'line'; values?: Record<string, string>; test?: Test })
  /** An exception or a failed command. `hidden`: it was caught, or its stderr or status was thrown away. */
  | (CodeLine & { kind: 'error'; message: string; hidden?: boolean })
  | (CodeLine & { kind: 'program'; argv: string[] })
  | (CodeLine & { kind: 'address'; address: string })
  /** It wrote to the hook's stdout. */
  | (CodeLine & { kind: 'print' })
  /** An explicit exit, an uncaught error, or errexit. */
  | (CodeLine & { kind: 'exit'; code: number })
  /** The lines of a file that could run. */
  | { kind: 'code'; file: string; lines: number[] }
  /** `ends`: the process goes on, but its lines are no longer seen. */
  | { kind: 'untraced'; what: string; why: UntracedReason; ends?: true }
  /** The time that tracing has added to this process so far. */
  | { kind: 'overhead'; ms: number };

export type TraceRecord = TraceEvent & { pid: number };

export type RecordOf<Kind extends TraceRecord['kind']> = Extract<TraceRecord, { kind: Kind }>;

export const recordsOf = <Kind extends TraceRecord['kind']>(records: readonly TraceRecord[], kind: Kind) =>
  records.filter((record): record is RecordOf<Kind> => record.kind === kind);

export function overheadOf(records: readonly TraceRecord[]): number {
  const latest = new Map(recordsOf(records, 'overhead').map(({ pid, ms }) => [pid, ms]));
  return Math.round([...latest.values()].reduce((sum, ms) => sum + ms, 0));
}
