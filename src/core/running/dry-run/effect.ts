import type { JsonObject } from '../../spec/shape';

export type Permission = 'allow' | 'deny' | 'ask' | 'defer';

/** Something that Claude or the user reads. */
export interface Message {
  text: string;
  /** The command or the prompt that Claude Code names before it. */
  from?: string;
  /** It comes from a hook in the background, on a later turn. */
  later?: boolean;
}

/** Claude Code passes on this much of each end of a long reason. */
const KEPT_AT_EACH_END = 25_000;

export function withoutMiddle(text: string, kept = KEPT_AT_EACH_END): string {
  const lost = text.length - 2 * kept;
  return lost > 0 ? `${text.slice(0, kept)}\n… (${lost} characters left out) …\n${text.slice(-kept)}` : text;
}

export function worded({ text, from, later }: Message): string {
  if (later) return `On a later turn: ${text}`;
  return from === undefined ? text : `[${from}]: ${text}`;
}

export interface Objection extends Message {
  /** `failure`: the hook did not mean to object. */
  by: 'answer' | 'exit 2' | 'failure';
}

/** What one handler's run asks of Claude Code, before it is combined with the others. */
export interface Effect {
  /** A block where the event has a guard, and feedback or a notice elsewhere. */
  objection?: Objection;
  /** What went wrong with the hook itself. */
  failure?: string;
  /** Why Claude Code sets a part of its answer aside, and the remedy. */
  note?: string;
  /** It named a worktree, whether or not that can be used. */
  namesFolder?: boolean;
  permission?: Permission;
  /** Ends the turn, with this message for the user. */
  halt?: string;
  context?: string;
  /** Reaches Claude on a later turn, from a hook that ran in the background. */
  later?: string[];
  /** Starts that later turn by itself, even when Claude has stopped. */
  wakes?: boolean;
  notices?: string[];
  updatedInput?: JsonObject;
  /** Other outputs that take effect, such as `sessionTitle`. */
  outputs?: JsonObject;
}
