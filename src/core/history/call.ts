import type { JsonObject } from '../spec/shape';

/** How a tool call ended, which decides the events that it met. */
export interface ToolEnding {
  /** `invalid`: Claude Code turned it down before any hook. `denied`: a hook, a rule or the person did. */
  kind: 'succeeded' | 'failed' | 'denied' | 'invalid';
  /** Whether it came to a permission prompt. Undefined when the transcript does not say. */
  asked?: boolean;
}

/** A tool call or a prompt of a real session. */
export interface Call {
  id: string;
  /** ISO 8601. */
  time: string;
  session?: string;
  /** The id of the subagent that made it. */
  agent?: string;
  agentType?: string;
  cwd: string;
  origin: { file: string; offset: number };
  /** Absent for a prompt. */
  tool?: string;
  toolUseId?: string;
  /** The main input or the prompt, masked and cut. */
  input: string;
  /** The fields of the payload that matchers and `if` look at. They are not masked, so they are never shown. */
  matchable: JsonObject;
  /** Of a prompt: the event on which a hook blocked it. */
  blockedOn?: string;
  /** Absent while a tool call has no result. */
  ending?: ToolEnding;
  /** When its result was written, in ISO 8601. */
  endedAt?: string;
  /** The skills that were invoked before it. */
  skills: string[];
  /** The start of its session has not been read, so `skills` may lack some. */
  partial?: boolean;
}

export const MOST_CALLS = 1000;

export const CHANGED_SINCE = 'Its file changed after this call, so this is worked out from newer settings.';
