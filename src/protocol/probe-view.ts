import type { Cause } from '../core/running/probe/causes';
import type { Proposal } from '../core/running/probe/result';
import type { GroupKind } from '../core/running/probe/summary';
import type { FromSessionView, SessionState } from './run-view';

export interface ProbeViewRow {
  /** Absent for a row that cannot be opened in the run view. */
  id?: number;
  call: string;
  label: string;
  notes: string[];
  isNew?: boolean;
}

export interface ProbeCause {
  cause: Cause;
  title: string;
  remedy: string;
  rows: ProbeViewRow[];
}

export interface ProbeGroup {
  title: string;
  kind: GroupKind | 'not-covered';
  count: number;
  causes: ProbeCause[];
  /** Those without a cause. */
  rows: ProbeViewRow[];
}

export interface ProbeResult {
  headline: string;
  kind: 'executes-input' | 'broken' | 'problems' | 'clear' | 'incomplete';
  /** Why the hooks that the headline names fail. */
  causes: string[];
  /** How it differs from the probe before. */
  changes?: string;
  notes: string[];
  groups: ProbeGroup[];
  /** The guardrails that would close the gaps, the best first, and what to know about them. */
  proposals: Proposal[];
  advice: string[];
  canKeep: boolean;
}

export interface ProbeState extends SessionState {
  /** Only a guard's probe starts from a call. */
  isGuard: boolean;
  /** The tool of the starting call, and its command, path or JSON. Empty for the catalogue. */
  tool: string;
  from: string;
  running?: { text: string; done?: number; total?: number };
  result?: ProbeResult;
}

export type ToProbeView = { type: 'state'; session: number; state: ProbeState };

export type FromProbeView =
  | FromSessionView
  | { type: 'setFrom'; text: string }
  | { type: 'probe' }
  | { type: 'keep' }
  | { type: 'closeGaps' }
  | { type: 'run'; id: number };
