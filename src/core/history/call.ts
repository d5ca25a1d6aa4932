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
  /** The folder whose settings its session loaded, where the transcript says. */
  startedIn?: string;
  /** Of Claude Code. */
  version?: string;
  /** The debug log covers it, so a command hook that ran has a record. */
  logged?: boolean;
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

export const TOOL_CALL_PATH = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
export const PROMPT_PATH = ['UserPromptSubmit', 'UserPromptExpansion'];

/** The events that a call can meet, in order. */
export const eventsOf = ({ tool }: Pick<Call, 'tool'>): string[] => (tool ? TOOL_CALL_PATH : PROMPT_PATH);

const FAILED_CALL = 'The call failed, and PostToolUse sees only calls that succeed. PostToolUseFailure sees the rest.';

/** Why the event did not fire for this call, whatever its hooks. */
export function whyNotReached(event: string, { ending, blockedOn, matchable }: Call): string | undefined {
  if (ending?.kind === 'invalid') return 'Claude Code turned the call down before any hook saw it.';
  if (event === 'UserPromptExpansion') {
    if (blockedOn === 'UserPromptSubmit') return 'The prompt was blocked before this event.';
    return matchable.command_name || blockedOn ? undefined : 'The prompt is not a slash command.';
  }
  if (event === 'PermissionRequest')
    return ending?.asked === false ? 'The call was settled without a permission prompt.' : undefined;
  if (event !== 'PostToolUse' && event !== 'PostToolUseFailure') return undefined;

  if (!ending) return 'The transcript has no result for the call yet.';
  if (ending.kind === 'denied') return 'The call was denied, so the tool did not run.';
  if (event === 'PostToolUse') return ending.kind === 'failed' ? FAILED_CALL : undefined;
  return ending.kind === 'succeeded' ? 'The call did not fail.' : undefined;
}
