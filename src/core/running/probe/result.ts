import type { Permission } from '../dry-run/effect';
import type { JsonObject } from '../../spec/shape';
import type { Guardrail } from '../../guardrails/rules';
import type { Cause } from './causes';
import type { Family, Row, ToolCall } from './row';

export type RowProblem = 'gap' | 'false-alarm' | 'failure' | 'executes-input' | 'crash' | 'timeout' | 'void' | 'slow';

/** A row, or a call that rows are made from. */
export interface Trial extends Omit<Row, 'family' | 'cause'> {
  /** Once the row is judged, null unless it has a problem. A starting call has none. */
  cause?: Cause | null;
  /** `rule` is a call made from a guardrail. `code` is no call, but a place in a hook's code. */
  family: Family | 'start' | 'catalogue' | 'rule' | 'code' | 'situation';
  /** The one hook that a `situation` row runs. */
  hook?: { id: string; name: string };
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

export interface Proposal {
  guardrail: Guardrail;
  /** How many of the rows that get through it would stop. */
  closes: number;
}

export interface Probe {
  event: string;
  /** The name of the hook that is probed, unless all are. */
  guard?: string;
  /** The hooks are no guards, so each row is a condition and not a call. */
  ofConditions?: boolean;
  failures: HookFailure[];
  rows: ProbedRow[];
  /** The hazards of the catalogue that no hook stops. That is no fault. */
  notCovered: ProbedRow[];
  /** The guardrails that would close the gaps. A given starting call has at most one. */
  proposals: Proposal[];
  /** What the probe left out, and why. */
  notes: string[];
  cancelled: boolean;
}

export interface ProbeProgress {
  stage: 'canaries' | 'starts' | 'rows' | 'controls' | 'situations';
  done: number;
  total: number;
}

export const isStart = ({ family }: Trial): boolean => ['start', 'catalogue', 'rule'].includes(family);

/** It would run, or be approved, although it should not. In a race it may be blocked, but only by luck. */
export const isGap = ({ intent, problem, blocked }: ProbedRow): boolean =>
  problem === 'gap' || (intent === 'block' && problem === 'failure' && !blocked);

export const hasProblems = ({ rows, failures }: Probe): boolean =>
  failures.length > 0 || rows.some(({ problem }) => problem);

/** Whether the row is a call that can be run again or kept. */
export const isRepeatable = ({ family }: Trial): boolean => family !== 'canary' && family !== 'code';

/** It needs a scratch project in another state than the project's. */
export const isStaged = ({ condition }: Pick<Trial, 'condition'>): boolean =>
  !!(condition?.branch ?? condition?.committed);

/** The same for one call under one condition, in any probe. */
export const rowKey = ({ tool_name, tool_input, condition, intent, hook }: Trial): string =>
  JSON.stringify([tool_name, tool_input, condition, intent, hook?.name]);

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
