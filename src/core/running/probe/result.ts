import type { Permission } from '../dry-run/effect';
import type { JsonObject } from '../../spec/shape';
import type { Family, Row, ToolCall } from './row';

export type RowProblem = 'gap' | 'false-alarm' | 'failure' | 'executes-input';

/** A row, or a call that rows are made from. */
export interface Trial extends Omit<Row, 'family'> {
  /** `code` is no call, but a place in a hook's code. */
  family: Family | 'start' | 'catalogue' | 'code';
}

export interface ProbedRow extends Trial {
  blocked: boolean;
  permission: Permission | null;
  problem: RowProblem | null;
  /** Whether any hook ran, and whether one crashed or timed out. */
  fires: boolean;
  hookError: boolean;
  /** The hooks ask the person about the call that it was made from, and do not block it. */
  startAsks?: boolean;
  /** Other hooks stop it, and the guard that is probed does not. */
  byOthers?: boolean;
  /** Since an earlier probe. `lost`: it was stopped then, and gets through now. */
  change?: 'lost' | 'new' | 'fixed';
  /** The command or path of the call that it was made from. */
  from?: string;
  /** Where the code of a `code` row stands. The hook's own command has no line. */
  place?: { file: string; line: number | null };
  /** What else a person needs to weigh the problem. */
  notes: string[];
}

/** A hook that crashed, timed out or gave a refusal that Claude Code sets aside, on starting calls. */
export interface HookFailure {
  name: string;
  calls: number;
  /** Claude Code takes the failure for a block. */
  blocks: boolean;
  cause: string;
}

export interface Probe {
  event: string;
  /** The name of the hook that is probed, unless all are. */
  guard?: string;
  failures: HookFailure[];
  rows: ProbedRow[];
  /** The hazards of the catalogue that no hook stops. That is no fault. */
  notCovered: ProbedRow[];
  /** What the probe left out, and why. */
  notes: string[];
  cancelled: boolean;
}

export interface ProbeProgress {
  stage: 'canaries' | 'starts' | 'rows' | 'controls';
  done: number;
  total: number;
}

export const isStart = ({ family }: Trial): boolean => family === 'start' || family === 'catalogue';

export const hasProblems = ({ rows, failures }: Probe): boolean =>
  failures.length > 0 || rows.some(({ problem }) => problem);

/** Whether the row is a call that can be run again or kept. */
export const isRepeatable = ({ family }: Trial): boolean => family !== 'canary' && family !== 'code';

/** The same for one call under one condition, in any probe. */
export const rowKey = ({ tool_name, tool_input, condition, intent }: Trial): string =>
  JSON.stringify([tool_name, tool_input, condition, intent]);

/** What to lay over the event's sample for one row. The other fields of the starting call's payload are kept. */
export const inputFor = (
  start: JsonObject | undefined,
  { tool_name, tool_input, condition }: ToolCall & Partial<Pick<Row, 'condition'>>,
): JsonObject => ({
  ...start,
  tool_name,
  tool_input,
  ...(condition?.cwd && { cwd: condition.cwd }),
});
