import type { Measurement } from '../core/history/cost/measurement';
import type { Share, Wait } from '../core/history/cost/wait';

export type { Wait };

export const MEASURED_RUNS = 5;

/** A measurement, with its sample's label and when it was taken. */
export type SampleTimes = Measurement & { sample: string; time: string };

/** One of today's hooks. */
export interface CostHook {
  id: string;
  name: string;
  event: string;
  measurable: boolean;
  background: boolean;
  measured?: SampleTimes;
  /** Absent when none of the latest Bash calls and edits waits for it. */
  share?: Share;
}

export interface ProjectCost {
  project: string;
  /** The folder's name, when several are open. */
  tag?: string;
  waits: Wait[];
  hooks: CostHook[];
}

export interface ToCostView {
  type: 'cost';
  projects: ProjectCost[];
  measuring: boolean;
}

export type CostRequest = { kind: 'show' } | { kind: 'hide' } | { kind: 'measure'; project: string; hookIds: string[] };
