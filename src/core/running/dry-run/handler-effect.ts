import { handlerText } from '../../configuration/hook';
import type { EventSpec } from '../../spec/event-spec';
import { isAsync, type CommandHandler, type Handler, type HttpHandler, type McpToolHandler } from '../../spec/handlers';
import { quote, shorten } from '../../wording';
import { answerEffect, modelEffect } from './answer-effect';
import { crashIn } from './crash';
import type { Effect } from './effect';
import { outlivesTimeout, type Execution } from './execution';
import { hasOutputField, readOutput, worktreePathIn, type ParsedOutput } from './read-output';

type Runnable = CommandHandler | HttpHandler | McpToolHandler;

export const runsInBackground = (handler: Handler, output: ParsedOutput): boolean =>
  isAsync(handler) || (handler.type === 'command' && output.kind === 'async');

/** What Claude Code makes of the way that one handler ended. */
export function handlerEffect(event: EventSpec, handler: Handler, execution: Execution): Effect {
  if (execution.ending === 'cancelled' || execution.ending === 'unanswered') return {};
  if (!isRunnable(handler)) {
    if (execution.ending === 'finished') return modelEffect(event, handler, execution.stdout);
    const failure = execution.error ?? '';
    return { failure, objection: event.guard?.needsAllow ? { text: failure, by: 'failure' } : undefined };
  }

  const output = readOutput(event, execution.stdout);
  if (runsInBackground(handler, output)) return backgroundEffect(event, handler, execution, output);
  if (event.stdout === 'path') return pathEffect(event, handler, execution, output);

  const from = handlerText({ ...handler });
  const ended = execution.ending === 'finished' && (execution.status ?? 200) < 300;
  const effect = ended ? outputEffect(event, handler, execution, output) : {};
  if (ended && execution.exitCode === 2) return exitTwoEffect(event, from, execution, output, effect);

  const failure = failureOf(event, handler, execution, output);
  if (!failure) return effect;
  if (execution.ending === 'timeout' && event.guard?.timeoutBlocks)
    return { failure, objection: { from, text: 'timed out', by: 'failure' } };
  if (!failsClosed(event, handler)) return output.kind === 'json' && ended ? effect : { ...effect, failure };
  if (effect.objection) return effect;
  const how = execution.ending === 'timeout' ? 'timed out' : 'failed';
  // An MCP tool's text is withheld from Claude.
  const detail = execution.ending === 'timeout' || handler.type === 'mcp_tool' ? '' : `\n${failure}`;
  return {
    failure,
    objection: { from, text: `${how}; blocking because onFailure is "block"${detail}`, by: 'failure' },
  };
}

const isRunnable = (handler: Handler): handler is Runnable => handler.type !== 'prompt' && handler.type !== 'agent';

export function failsClosed(event: EventSpec, handler: Handler): boolean {
  if (!isRunnable(handler) || event.ignoresOnFailure || (handler.onFailure ?? 'continue') === 'continue') return false;
  return event.guard !== undefined || event.exit2 === 'claude';
}

function outputEffect(
  event: EventSpec,
  handler: Runnable,
  { exitCode = 0, signal, stdout }: Execution,
  output: ParsedOutput,
): Effect {
  const succeeded = exitCode === 0 && !signal;
  if (output.kind === 'misaddressed')
    return answerEffect(event, {
      decision: output.answer.decision === 'block' ? 'block' : undefined,
      reason: output.answer.reason,
    });
  if (output.kind === 'json' && !succeeded && event.outputs?.action)
    return answerEffect(event, { ...output.answer, hookSpecificOutput: undefined });
  const effect = output.kind === 'json' ? answerEffect(event, output.answer) : {};
  if (!succeeded || output.kind === 'invalid') return effect;
  if (event.stdout === 'instructions') return { ...effect, context: stdout.trim() };
  if (event.stdout === 'notice') return { ...effect, notices: stdout.trim() ? [stdout.trim()] : [] };
  return output.kind === 'text' && event.stdout === 'context' && handler.type !== 'http'
    ? { context: output.text }
    : effect;
}

function exitTwoEffect(
  event: EventSpec,
  from: string,
  { stderr }: Execution,
  output: ParsedOutput,
  effect: Effect,
): Effect {
  if (event.exit2 === 'ignored' || effect.objection) return effect;
  const crash = crashIn(stderr, from);
  const reason =
    output.kind === 'misaddressed'
      ? 'blocked (exit 2); its output could not be processed'
      : stderr.trim() || 'No stderr output';
  const objection = { from, text: reason, by: crash ? 'failure' : 'exit 2' } as const;
  return { ...effect, permission: undefined, updatedInput: undefined, objection, failure: crash };
}

function failureOf(
  event: EventSpec,
  handler: Runnable,
  execution: Execution,
  output: ParsedOutput,
): string | undefined {
  const { ending, error, status = 200, exitCode = 0, signal, stderr } = execution;
  if (ending === 'timeout') return 'It timed out.';
  if (ending === 'failed') return error;
  if (handler.type === 'http' && status >= 300) return `HTTP ${status} from ${handler.url}`;
  if (output.kind === 'invalid' || output.kind === 'misaddressed') return `Its output was refused. ${output.error}`;
  if (exitCode !== 0 || signal)
    return stderr.trim() || (signal ? `It was ended by ${signal}.` : `It exited ${exitCode}, with no stderr output.`);
  const isText = output.kind === 'text' && output.text !== '';
  if (handler.type === 'http' && isText)
    return `An HTTP hook must reply with a JSON object, not: ${shorten(output.text, 200)}`;
  if (handler.type !== 'mcp_tool' || !failsClosed(event, handler) || !event.guard || event.stdout === 'instructions')
    return undefined;
  const answer = output.kind === 'json' ? output.answer : {};
  const saysNothing =
    Object.keys(answer).length > 0 &&
    !hasOutputField(Object.fromEntries(Object.entries(answer).filter(([key]) => key !== 'reason')));
  return isText || saysNothing
    ? "With onFailure set, the tool must answer with a hook's JSON, with {} or with nothing."
    : undefined;
}

function backgroundEffect(
  event: EventSpec,
  handler: Runnable,
  { ending, error, exitCode, stdout, stderr }: Execution,
  output: ParsedOutput,
): Effect {
  if (ending === 'timeout' && outlivesTimeout(event, handler, stdout)) return {};
  if (ending !== 'finished') return { failure: error ?? 'It timed out.' };
  const { context, notices = [] } = output.kind === 'json' ? answerEffect(event, output.answer) : {};
  const later = [context, ...notices, exitCode === 2 && stderr.trim()].filter((text): text is string => !!text);
  const wakes = handler.type === 'command' && !!handler.asyncRewake && exitCode === 2;
  return { later, wakes, failure: exitCode === 0 || exitCode === 2 ? undefined : stderr.trim() || 'It failed.' };
}

/** WorktreeCreate succeeds only by naming a folder. */
function pathEffect(event: EventSpec, handler: Runnable, execution: Execution, output: ParsedOutput): Effect {
  const worktreePath = worktreePathIn(event, handler, execution.stdout);
  const failing = (failure: string): Effect => ({ failure, objection: { text: failure, by: 'failure' } });
  const failure = failureOf(event, handler, execution, output);
  if (failure || !worktreePath) return failing(failure ?? 'It did not give the path of a worktree.');
  if (!execution.folderFault) return { namesFolder: true, outputs: { worktreePath } };
  const note = `Claude Code refuses ${quote(worktreePath)} as a worktree. ${execution.folderFault}`;
  return { ...failing(note), namesFolder: true, note };
}
