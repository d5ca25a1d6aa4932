import type { CallRow, HookLine } from '../core/history/calls/rows';
import type { RowUpdate } from './row-sync';

export { CHANGED_SINCE } from '../core/history/call';
export type { CallRow, HookLine };

/** The one hook that the list follows. */
export interface FollowedHook {
  id: string;
  name: string;
  event: string;
  /** The folder's name, when several are open. */
  project?: string;
  sentence: string;
  /** What the fix does. */
  fix?: string;
  /** The latest call that it matched without leaving a record. */
  silentOn?: { id: string; hookId?: string };
}

export interface CallsState extends RowUpdate<CallRow> {
  type: 'calls';
  /** Every hook of the call that is open. */
  opened?: { id: string; hooks: HookLine[] };
  followed?: FollowedHook;
  /** What holds for all the rows. */
  notes: string[];
  /** False until the rows have their hooks. */
  hasSettings: boolean;
  loading: boolean;
  hasFolder: boolean;
}

export type ToCallsView = CallsState | { type: 'revealCalls' };

export type CallAction = 'runAgain' | 'probe' | 'saveCase' | 'goToHook' | 'follow' | 'copy';

export type CallsRequest =
  | { kind: 'show' | 'hide' | 'unfollow' | 'fix' | 'goToFollowed' | 'runFollowed' }
  | { kind: 'open'; id?: string }
  | { kind: 'saveSteps'; ids: string[] }
  /** With `hookId`, the action is for that hook alone. */
  | { kind: 'act'; action: CallAction; id: string; hookId?: string };

export type FromCallsView = { type: 'calls'; request: CallsRequest };
