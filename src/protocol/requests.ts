import type { Configuration } from '../core/configuration/configuration';
import type { Hook } from '../core/configuration/hook';
import type { Case } from '../core/running/cases/case-shape';
import type { Situation } from '../core/running/probe/row';
import type { JsonObject } from '../core/spec/shape';
import type { Suspect } from '../core/checking/rules/findings-of-hooks';
import type { FileRepair } from '../core/checking/rules/rule';
import type { Draft, DraftPreview, Intent, Overview, Problem } from './sidebar-view';

/** A file's new text, valid while the file is still at `version`. */
export interface FileWrite {
  path: string;
  version: string;
  text: string;
  /** For a new file. */
  executable?: boolean;
}

export interface WritePlan {
  /** Applied in this order. */
  writes: FileWrite[];
  /** In the place of writes. */
  repair?: FileRepair;
  /** Nothing may land outside the project, but for what the person chose. */
  bounds: { project: string; chosen?: readonly string[] };
  /** The file in whose editor the person asked. It is edited there, and left unsaved. */
  inEditor?: string;
  /** What to say afterwards, where that depends on other files. */
  outcome?: string;
}

/** The server only works edits out. The extension applies them. */
export type Planned = WritePlan | { refused: string };

/** What the extension asks of the language server, beyond standard LSP. */
export interface Requests {
  /** A project's hooks, unsaved text included. `also` names files that a search might miss. */
  'hookwright/configuration': { params: { project: string; also?: string[] }; result: Configuration };
  /** Files were written: do not wait for the file watcher. */
  'hookwright/reread': { params: object; result: undefined };
  'hookwright/suspects': { params: { project: string; hookIds: string[] }; result: Suspect[] };
  /** The files of code that each of these hooks leads to. A hook need not be saved. */
  'hookwright/scripts': { params: { project: string; hooks: Hook[] }; result: string[][] };
  'hookwright/overview': { params: { project: string }; result: Overview };
  'hookwright/preview': { params: { project: string; draft: Draft }; result: DraftPreview };
  'hookwright/planEdit': { params: { project: string; intent: Intent; seen: Overview['versions'] }; result: Planned };
  'hookwright/planFix': { params: { problem: Problem; fromEditor?: boolean }; result: Planned };
  /** `draftFile`: the repair is for a hook that is not saved yet, and will go there. */
  'hookwright/planRepair': { params: { repair: FileRepair; draftFile?: string }; result: Planned };
}

/** Sent by the server with a `ProjectChange`, once for each project that a change touches. */
export const CHANGED = 'hookwright/changed';

export interface ProjectChange {
  project: string;
  /** The files and folders that changed, on disk or in an editor. Empty when anything may have. */
  paths: string[];
}

/** Sent by the extension with `{ paths }`, for what the editor's watchers saw change in the open folders. */
export const FILES_CHANGED = 'hookwright/filesChanged';

/** The server's initialization options. Without them it relies on no watcher. */
export interface Watchers {
  /** When the editor started. */
  since: number;
  /** The patterns of `files.watcherExclude`. */
  excluded: string[];
}

/** The commands of quick fixes, which take a `Problem` and a `FileRepair`. */
export const FIX_COMMAND = 'hookwright.applyFix';
export const REPAIR_COMMAND = 'hookwright.repairFile';

/** The argument of the commands `hookwright.runHook`, `hookwright.runEvent` and `hookwright.probe`. */
export interface RunTarget {
  event: string;
  /** The file that the hook or the event's key is in. */
  file?: string;
  hookId?: string;
  /** Worked out from the file when absent. */
  project?: string;
  /** A hook that is not saved yet, to run in place of the one that it would replace. */
  draft?: { hook: Hook; replaces?: string };
  /** Laid over the event's sample. It may come from a transcript, so it is shown masked and is not remembered. */
  input?: JsonObject;
  /** Programs to take off PATH. */
  without?: string[];
  /** The probe's condition under which it runs, in a scratch project. */
  situation?: Situation;
  /** For a row of a guard's probe, what that scratch project holds. */
  contents?: Pick<Case, 'files' | 'git'> & { more: string[] };
  /** Starts with both passes of a Stop hook, in the place of one run. */
  verify?: boolean;
  /** Starts traced, whatever the switch was left at. */
  trace?: boolean;
  /** The saved case under whose conditions it runs. */
  case?: CaseTarget;
}

export interface CaseTarget {
  /** Of its file. */
  path: string;
  name: string;
  line: number;
  /** Of its steps, the one to run after those before it, counted from 0. */
  step?: number;
}

export const hookTarget = ({ event, source, id }: Hook): RunTarget => ({ event, file: source.path, hookId: id });
