import type { Configuration } from '../core/config/configuration';

/** What the extension asks of the language server, beyond standard LSP. */
export interface Requests {
  /** A project's hooks, unsaved text included. `also` names files that a search might miss. */
  'hookwright/configuration': { params: { project: string; also?: string[] }; result: Configuration };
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
}
