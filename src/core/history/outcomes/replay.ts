import type { Hook } from '../../configuration/hook';
import { isFailure } from '../../running/dry-run/decision';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { isObject, valueAt, type JsonObject } from '../../spec/shape';
import { blocksOf, callsIn, contentText } from './notes';
import type { Outcome } from './outcome';

const isPrompt = (line: JsonObject) =>
  line.type === 'user' && !line.isMeta && !blocksOf(line).some(({ type }) => type === 'tool_result');

/** Whether the lines before an outcome reach back far enough to rebuild its payload. */
export const holdsCause = (outcome: Outcome, line: JsonObject): boolean =>
  isPrompt(line) || callsIn(line).some(({ id }) => id === outcome.toolUseId);

/**
 * The fields of the hook's input that the transcript has kept, to lay over the event's sample. Undefined when it has
 * lost the tool call. `after` starts with the outcome's own line.
 */
export function inputOf(
  event: EventSpec,
  outcome: Outcome,
  before: JsonObject[],
  after: JsonObject[],
): JsonObject | undefined {
  const { toolUseId, matched, session, agent, cwd } = outcome;
  const known = {
    session_id: session,
    agent_id: agent,
    cwd,
    ...(event.matcher && matched && { [event.matcher.field]: matched }),
  };
  const common = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== undefined));
  const turn = before.slice(Math.max(0, before.findLastIndex(isPrompt)));

  if (isToolEvent(event)) {
    const call = before.flatMap(callsIn).find(({ id }) => id === toolUseId);
    const resultIn = (line: JsonObject) => blocksOf(line).find(block => block.tool_use_id === toolUseId);
    const result = [...before, ...after].find(resultIn);
    return (
      call && {
        ...common,
        tool_name: call.tool,
        tool_input: call.input,
        ...('tool_use_id' in event.payload && { tool_use_id: call.id }),
        ...('tool_response' in event.payload &&
          result?.toolUseResult !== undefined && { tool_response: result.toolUseResult }),
        ...('error' in event.payload && result && { error: contentText(resultIn(result)?.content) }),
      }
    );
  }
  if (event.loops) {
    const lastWords = turn.findLastIndex(line => line.type === 'assistant');
    return {
      ...common,
      stop_hook_active: turn
        .slice(0, lastWords)
        .some(line => line.subtype === 'stop_hook_summary' || isObject(line.hookFeedback)),
      last_assistant_message: contentText(valueAt(turn[lastWords], 'message.content')),
    };
  }
  if (event.name !== 'UserPromptSubmit') return common;
  const promptAt = valueAt(after[0], 'promptHookNotice.promptAt');
  const prompt = after[0]?.promptHookNotice
    ? typeof promptAt === 'number' && contentText(after[0].content).slice(promptAt)
    : contentText(valueAt(turn[0], 'message.content'));
  return prompt ? { ...common, prompt } : undefined;
}

/** Claude Code puts these around a model's reason. */
const WRAPPING = /^(Agent|Prompt) hook condition was not met: |\n?Ended the turn\.[^]*$/g;

/** What the model or the MCP tool must have answered for the hook to end this way. A case cannot ask them. */
export function answerBehind(outcome: Outcome & { dryRun?: boolean }, hook: Hook | undefined): string | undefined {
  const type = hook?.handler?.type;
  if (type !== 'prompt' && type !== 'agent' && type !== 'mcp_tool') return undefined;
  if (outcome.dryRun || type === 'mcp_tool') return outcome.stdout || undefined;
  if (isFailure(outcome)) return undefined;
  const reason = outcome.message.replace(WRAPPING, '');
  return JSON.stringify(outcome.result === 'ok' ? { ok: true } : { ok: false, reason });
}
