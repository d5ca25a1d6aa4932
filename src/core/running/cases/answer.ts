import type { Hook } from '../../configuration/hook';
import { isFailure } from '../dry-run/decision';
import type { ExplainedOutcome } from './new-case';

/** Claude Code puts these around a model's reason. */
const WRAPPING = /^(Agent|Prompt) hook condition was not met: |\n?Ended the turn\.[^]*$/g;

/** What the model or the MCP tool must have answered for the hook to end this way. A case cannot ask them. */
export function answerBehind(
  outcome: ExplainedOutcome & { dryRun?: boolean },
  hook: Hook | undefined,
): string | undefined {
  const type = hook?.handler?.type;
  if (type !== 'prompt' && type !== 'agent' && type !== 'mcp_tool') return undefined;
  if (outcome.dryRun || type === 'mcp_tool') return outcome.stdout || undefined;
  if (isFailure(outcome)) return undefined;
  const reason = outcome.message.replace(WRAPPING, '');
  return JSON.stringify(outcome.result === 'ok' ? { ok: true } : { ok: false, reason });
}
