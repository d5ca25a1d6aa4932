import type { Configuration } from '../core/config/configuration';
import type { Hook } from '../core/config/hook';
import type { JsonObject } from '../core/spec/shape';
import type { FileRepair } from '../core/rules/rule';
import type { Draft, DraftPreview, Intent, Overview, Problem } from './sidebar-view';

/** A file's new text, valid while the file is still at `version`. */
export interface FileWrite {
  path: string;
  version: string;
  text: string;
}

/** The server only works edits out. The extension applies them, in this order. */
export type Planned = { writes: FileWrite[]; repair?: FileRepair } | { refused: string };

/** What the extension asks of the language server, beyond standard LSP. */
export interface Requests {
  /** A project's hooks, unsaved text included. `also` names files that a search might miss. */
  'hookwright/configuration': { params: { project: string; also?: string[] }; result: Configuration };
  /** `afterWrite`: do not wait for the file watcher. */
  'hookwright/overview': { params: { project: string; afterWrite?: boolean }; result: Overview };
  'hookwright/preview': { params: { project: string; draft: Draft }; result: DraftPreview };
  'hookwright/planEdit': { params: { project: string; intent: Intent; seen: Overview['versions'] }; result: Planned };
  'hookwright/planFix': { params: Problem; result: Planned };
}

/** Sent by the server when any hook file may have changed. */
export const CHANGED = 'hookwright/changed';

/** The argument of the commands `hookwright.runHook` and `hookwright.runEvent`. */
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
  /** Starts with both passes of a Stop hook, in the place of one run. */
  verify?: boolean;
}
