import type { Draft } from '../core/configuration/hook';
import type { FileRepair } from '../core/checking/rules/rule';
import type { GuardrailIntent } from '../core/editing/sidebar/guardrail-edits';
import type { GuardrailRow } from '../core/editing/sidebar/guardrail-list';
import type { RulePreview } from '../core/editing/sidebar/guardrail-preview';
import type { Intent } from '../core/editing/sidebar/intent';
import type { HookRow, Overview } from '../core/editing/sidebar/overview';
import type { Preview } from '../core/editing/sidebar/preview';
import type { Problem } from '../core/editing/sidebar/problem';
import type { StarterCommand } from '../core/editing/sidebar/starters';
import type { Guardrail, Preset, Rule } from '../core/guardrails/rules';
import type { ShownResult } from '../core/running/dry-run/shown-results';

export type { FieldProblem } from '../core/editing/sidebar/preview';
export type { Draft, Guardrail, GuardrailIntent, GuardrailRow, HookRow, Intent, Overview, Problem, RulePreview };

export interface LastResult {
  result: ShownResult;
  /** Milliseconds since the epoch. */
  time: number;
  dryRun: boolean;
  /** The hook or its script has been edited since. */
  stale?: boolean;
}

export interface DraftPreview extends Preview {
  /** What the matcher matches, in a sentence. */
  matches: string;
  choices: string[];
}

/** What the form of a guardrail holds, which need not be a guardrail yet. */
export type GuardrailDraft = Rule & Partial<Pick<Preset, 'preset'>>;

export interface GuardrailRequest {
  /** The guardrail to edit. */
  saved?: GuardrailRow;
  /** What the form starts with, where that is not saved. */
  draft?: Partial<GuardrailDraft>;
}

/** Which form to open. With `copy` it makes a new hook; with `matcher` it changes only the group's matcher. */
export interface FormRequest {
  id?: string;
  event?: string;
  mode?: 'copy' | 'matcher';
  guardrail?: GuardrailRequest;
  /** The sidebar turns to this project first. */
  project?: string;
}

/** What a form holds. */
export interface FormState {
  /** The hook that is edited, as it was last seen. */
  row?: HookRow;
  /** The hook as it is in its file. */
  base: Draft;
  draft: Draft;
  /** The parts that were changed both in the form and in the file. */
  contested: string[];
}

/** A form with unsaved changes. It is the view's state, which outlasts a reload of the window. */
export interface KeptForm {
  project: string;
  request: FormRequest;
  /** Of a hook. A guardrail's input is in the request. */
  state?: FormState;
  /** The ids of the rows that there were when the hook was last seen. */
  known?: string[];
}

export interface Notice {
  text: string;
  failed?: boolean;
  /** Names the edit in the undo history. */
  undoId?: number;
}

export type ToSidebarView =
  | {
      type: 'overview';
      overview: Overview;
      projects: { path: string; name: string }[];
      results: Record<string, LastResult>;
    }
  | { type: 'preview'; draft: Draft; preview: DraftPreview }
  | { type: 'rulePreview'; preview: RulePreview }
  | { type: 'openForm'; request: FormRequest }
  /** The end of an edit. `intent` is absent for an undo or a fix. */
  | { type: 'done'; intent?: Intent | GuardrailIntent; notice: Notice }
  | { type: 'script'; start: StarterCommand };

export type FromSidebarView =
  | { type: 'ready' }
  | { type: 'pickProject'; path: string }
  | { type: 'edit'; intent: Intent; seen: Overview['versions'] }
  | { type: 'undo'; id?: number }
  | { type: 'addRecipe' | 'addGuardrail' }
  | { type: 'editGuardrail'; intent: GuardrailIntent }
  | { type: 'previewGuardrail'; guardrail: Guardrail; replaces?: Guardrail }
  | { type: 'fix'; problem: Problem }
  | { type: 'repair'; repair: FileRepair; draftFile: string }
  | { type: 'preview'; draft: Draft }
  | { type: 'run'; id: string }
  | { type: 'runEvent'; event: string }
  | { type: 'runDraft'; draft: Draft; replaces?: string }
  | { type: 'newScript'; draft: Draft }
  | { type: 'open'; file: string; line?: number };
