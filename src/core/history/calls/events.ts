import type { Call } from '../call';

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
