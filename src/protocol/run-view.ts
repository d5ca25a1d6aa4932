import type { Suspect } from '../core/checking/rules/findings-of-hooks';
import type { Judgement } from '../core/running/cases/judge';
import type { Confirmation } from '../core/running/confirm/confirmation';
import type { QuickField } from '../core/running/dry-run/quick-fields';
import type { Report } from '../core/running/dry-run/report';
import type { ShownResult } from '../core/running/dry-run/shown-results';
import type { Verification } from '../core/running/dry-run/verify-stop';
import type { FileChange, Sentence } from '../core/running/trace/trace';

export type { HandlerReport, HandlerResult, Report } from '../core/running/dry-run/report';
export type { Confirmation, QuickField, Sentence, Suspect, Verification };

/** Why a run or a probe has no result. */
export interface RunProblem {
  message: string;
  untrusted?: boolean;
}

/** What the run view and the probe both show. */
export interface SessionState {
  /** The hook's name and source, or what stands for all hooks of the event. */
  label: string;
  /** Why the result may not hold any more. */
  stale?: string;
  problem?: RunProblem;
}

export type FromSessionView = { type: 'ready' } | { type: 'cancel' } | { type: 'manageTrust' };

export interface ShownChange extends Pick<FileChange, 'path' | 'change'> {
  /** Why there is no diff. */
  noDiff?: string;
}

export interface RunState extends SessionState {
  event: string;
  samples: { label: string; dangerous?: boolean }[];
  /** Absent once the input has been edited. */
  sample?: string;
  fields: QuickField[];
  /** Rises when the input changes by any means but typing in a field. */
  revision: number;
  /** Where the repeat after a `cd` runs, relative to the project. */
  subfolder?: string;
  inSubfolder: boolean;
  answers: Record<string, string>;
  running: boolean;
  /** The next run is traced. */
  tracing: boolean;
  /** Without what only the editor shows of a trace: its lines, and the texts of files. */
  report?: Report;
  /** Present if the report is of a traced run. */
  changes?: ShownChange[];
  /** It runs under the conditions of a saved case. */
  isCase: boolean;
  /** It is one of that case's steps. */
  isStep: boolean;
  /** Of that case, unless its input was edited. */
  judgement?: Judgement;
  /** How each of the report's handlers is shown, by id. */
  results: Record<string, ShownResult>;
  /** The label of the dangerous sample that the report lets through. */
  missedSample?: string;
  verification?: Verification;
  suspects: Suspect[];
  confirmable: boolean;
  /** What runs is Claude Code. */
  confirming: boolean;
  /** What the person's own Claude Code did with the report's input, or why it did nothing. */
  confirmation?: Confirmation | { error: string };
  /** By hook id: the question is with the model, the answer came from it, or why it did not. */
  consulted: Record<string, 'asking' | 'answered' | { error: string }>;
}

export type ToRunView = { type: 'state'; session: number; state: RunState };

export type FromRunView =
  | FromSessionView
  | { type: 'run' }
  | { type: 'runAll' }
  | { type: 'trace' }
  | { type: 'setTracing'; on: boolean }
  | { type: 'diff'; index: number }
  | { type: 'verify' }
  | { type: 'confirm' }
  | { type: 'saveCase' }
  | { type: 'probe' }
  | { type: 'askModel'; id: string }
  | { type: 'runAnyway'; id: string }
  | { type: 'runFrom'; subfolder: boolean }
  | { type: 'answer'; id: string; text: string }
  | { type: 'pickSample'; label: string }
  | { type: 'setField'; path: string; value: string | boolean }
  | { type: 'pickFile'; path: string }
  | { type: 'editJson' }
  | { type: 'open'; file: string; line: number };
