import type { Outcome } from '../core/history/outcomes/outcome';
import type { FromCallsView } from './calls-view';
import type { CostRequest } from './cost-view';
import type { RowUpdate } from './row-sync';

export { hasBlocked } from '../core/history/outcomes/outcome';
export { statisticsOf, type HookStatistics } from '../core/history/outcomes/statistics';

export interface OutcomeRow extends Outcome {
  /** Absent when the transcript does not name the hook. */
  name?: string;
  hookId?: string;
  /** How many of today's hooks could have caused it. */
  candidates: number;
  notes: string[];
  dryRun?: boolean;
  /** For a file in the project, its path from there. */
  inProject?: string;
  /** The folder's name, when several are open. */
  project?: string;
}

export type RowAction = 'goToHook' | 'runAgain' | 'saveCase' | 'probe' | 'tryOnHistory' | 'copy';

export type ToOutcomesView = RowUpdate<OutcomeRow> & {
  type: 'outcomes';
  /** How many rows Clear has hidden. */
  cleared: number;
  unreadLines: number;
  loading: boolean;
  hasFolder: boolean;
  /** The latest session writes one. */
  hasDebugLog: boolean;
};

/** Asks for the list of outcomes, with nothing held back. */
export type RevealOutcomes = { type: 'revealOutcomes' };

export type FromOutcomesView =
  | FromCallsView
  | { type: 'cost'; request: CostRequest }
  | { type: 'debugTerminal' }
  | { type: 'ready' }
  /** Whether a failure that arrives now would be on screen. */
  | { type: 'showing'; failures: boolean }
  | { type: 'clear' }
  | { type: 'restore' }
  | { type: 'act'; action: RowAction; id: string };
