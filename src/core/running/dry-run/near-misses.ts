import { basename } from 'pathe';
import { howToBeHeard, howToBlock, ignoredOutput, whyMisplaced, withLoopWarning } from '../../configuration/advice';
import { handlerText } from '../../configuration/hook';
import { answerToClaude, canFailClosed, exit2Blocks, exit2IsRead } from '../../spec/answers';
import type { EventSpec } from '../../spec/event-spec';
import { defaultTimeout, eventsTaking } from '../../spec/events';
import type { Handler } from '../../spec/handlers';
import { CONTEXT_LIMIT, isTopLevelOutput } from '../../spec/outputs';
import { isObject, type JsonObject } from '../../spec/shape';
import { quote, shorten } from '../../wording';
import { traceIn } from './crash';
import type { Effect } from './effect';
import { BACKGROUND_WAIT, outlivesTimeout, STREAM_LIMIT, type Execution } from './execution';
import { failsClosed, runsInBackground } from './handler-effect';
import { jsonObjectIn, readOutput, type ParsedOutput } from './read-output';

interface Evidence {
  event: EventSpec;
  handler: Handler;
  execution: Execution;
  effect: Effect;
  output: ParsedOutput;
  name: string;
}

/** Where a run went otherwise than its author probably meant: the cause and the remedy, most telling first. */
export function nearMisses(
  event: EventSpec,
  handler: Handler,
  name: string,
  execution: Execution,
  effect: Effect,
): string[] {
  if (execution.ending === 'cancelled' || execution.ending === 'unanswered') return [];
  if (handler.type === 'prompt' || handler.type === 'agent') return effect.failure ? [effect.failure] : [];
  const evidence = { event, handler, execution, effect, name, output: readOutput(event, execution.stdout) };
  const ending =
    timedOut(evidence) ??
    neverRan(evidence) ??
    missingProgram(evidence) ??
    crashed(evidence) ??
    wrongExitCode(evidence);
  const rest = [background, refusedOutput, textAroundJson, misplacedFields, unheardText, cutOutput, leftChild];
  return [ending, effect.note, ...rest.map(explain => explain(evidence))].filter(text => text !== undefined);
}

function failOpenAdvice({ event, handler, effect, output }: Evidence): string {
  const couldBlock = event.guard && canFailClosed(event) && !effect.objection && !runsInBackground(handler, output);
  return couldBlock && !failsClosed(event, handler)
    ? ' A hook that fails blocks nothing, unless it has "onFailure": "block".'
    : '';
}

function timedOut(evidence: Evidence) {
  const { event, handler, execution, name } = evidence;
  if (execution.ending !== 'timeout') return undefined;
  const seconds = execution.limit ?? handler.timeout ?? defaultTimeout(event, handler.type);
  if (outlivesTimeout(event, handler, execution.stdout))
    return `${name} still ran after ${Math.max(seconds, BACKGROUND_WAIT)} s, so the dry run ended it. Claude Code would let it run on: no timeout ends an "async" hook.`;
  const start = `${name} timed out after ${seconds} s, and its output is thrown away.`;
  if (event.guard?.timeoutBlocks) return `${start} On ${event.name}, a timeout blocks.`;
  if (event.budget)
    return `${start} For more time, set "timeout" in a settings file (up to ${event.budget.most} s) or ${event.budget.variable}, which caps it.`;
  return start + failOpenAdvice(evidence);
}

function neverRan(evidence: Evidence) {
  const { handler, execution, effect, name } = evidence;
  if (execution.ending === 'failed')
    return `${name} could not be ${handler.type === 'command' ? 'started' : 'called'}. ${execution.error}${failOpenAdvice(evidence)}`;
  if ((execution.status ?? 200) >= 300)
    return `${name} replied ${execution.status}. Only a 2xx reply with JSON decides.${failOpenAdvice(evidence)}`;
  return handler.type !== 'command' && effect.failure && evidence.output.kind === 'text' ? effect.failure : undefined;
}

function missingProgram(evidence: Evidence) {
  const { execution, name } = evidence;
  const stderr = execution.stderr.slice(0, 4000);
  const advice =
    execution.exitCode === 0
      ? ' The hook went on and exited 0, so Claude Code reports nothing.'
      : failOpenAdvice(evidence);
  const missing =
    /(?:: (?:line )?\d+|^(?:\/usr\/bin\/)?env): [\u2018'"]?(.+?)[\u2019'"]?: (?:(?:command )?not found|No such file or directory|cannot execute: required file not found)$/m.exec(
      stderr,
    )?.[1];
  if (
    /\\r|\^M|\r: /.test(stderr) &&
    execution.exitCode !== 0 &&
    /not found|No such file|bad interpreter/.test(stderr)
  ) {
    return `${name} has Windows line endings. Save it with LF.${advice}`;
  }
  if (missing && /^\.[\w.]*\//.test(missing))
    return `${missing} could not be started from Claude's working folder. A relative path stops working after a cd: start it at $CLAUDE_PROJECT_DIR. If it is there, check its #! line and its LF line endings.${advice}`;
  if (missing?.includes('/'))
    return `${missing} could not be started: the file, or the interpreter on its first line, was not found. A path with a space needs quotes, and a script needs LF line endings.${advice}`;
  if (missing) return `${name} needs ${quote(missing)}, which is not installed or not on PATH.${advice}`;
  return execution.exitCode === 126 ? `${name} is not executable. Run chmod +x on it.${advice}` : undefined;
}

function crashed(evidence: Evidence) {
  const { event, handler, execution, effect, name } = evidence;
  if (!execution.exitCode || !effect.failure) return undefined;
  const trace = traceIn(execution.stderr, handlerText({ ...handler }));
  const where = trace?.place ? ` (${basename(trace.place.file)}, line ${trace.place.line})` : '';
  const cause = shorten(trace?.message ?? effect.failure, 200).replace(/\.$/, '') + where;
  // Any failure blocks a new worktree, so there an exit 2 says no more than another code.
  if (execution.exitCode !== 2 || event.stdout === 'path')
    return trace && `${name} crashed with exit ${execution.exitCode}: ${cause}.${failOpenAdvice(evidence)}`;
  if (effect.objection?.by !== 'failure') return undefined;
  const consequence = event.guard ? 'takes for a block' : 'takes for an objection';
  return `${name} seems to have crashed: ${cause}. That exits 2, which Claude Code ${consequence}.`;
}

function wrongExitCode(evidence: Evidence) {
  const { event, execution, effect, name, output, handler } = evidence;
  const { exitCode, signal, stderr } = execution;
  if (signal) return `${name} was ended by ${signal}.${failOpenAdvice(evidence)}`;
  if (!exitCode || runsInBackground(handler, output)) return undefined;
  if (exitCode === 2) {
    if (event.guard && !exit2Blocks(event) && !effect.objection)
      return `${event.name} ignores exit 2. ${howToBlock(event)}`;
    if (!event.guard && event.exit2 !== 'claude') return `${name} exited 2, but ${event.name} cannot be blocked.`;
    return effect.objection?.by === 'exit 2' && exit2IsRead(event) && !stderr.trim()
      ? `${name} gives no reason. With exit 2, the reason is read from stderr, not stdout.`
      : undefined;
  }
  if (effect.objection) return undefined;
  if (output.kind === 'json')
    return event.outputs?.action && `${name} exited ${exitCode}, and its "action" counts only with exit 0.`;
  if (exit2Blocks(event)) return withLoopWarning(event, `${name} exited ${exitCode}, and only exit 2 blocks.`);
  return `${name} exited ${exitCode}${event.exit2 === 'claude' ? ', and Claude reads stderr only on exit 2' : ''}.`;
}

function background({ event, handler, output, effect, name }: Evidence) {
  if (!runsInBackground(handler, output) || !event.guard) return undefined;
  if (effect.wakes)
    return `${name} runs in the background ("asyncRewake"), so it cannot block. Its exit 2 wakes Claude afterwards.`;
  return `${name} runs in the background ("async"), so it cannot block: Claude Code does not wait for it.`;
}

function refusedOutput({ output, execution, name }: Evidence) {
  if (execution.ending !== 'finished' || (output.kind !== 'invalid' && output.kind !== 'misaddressed'))
    return undefined;
  return `Claude Code refuses the JSON from ${name}. ${output.error}`;
}

function jsonAmidText(text: string) {
  const [start, end] = [text.indexOf('{'), text.lastIndexOf('}') + 1];
  const inner = start >= 0 ? jsonObjectIn(text.slice(start, end)) : undefined;
  const isAnswer = Object.keys(inner ?? {}).some(key => isTopLevelOutput(key) || eventsTaking(key).length > 0);
  const mayBlock = inner?.decision === 'block' || !!inner?.hookSpecificOutput;
  return isAnswer ? { before: text.slice(0, start).trim(), after: text.slice(end).trim(), mayBlock } : undefined;
}

function textAroundJson({ event, output, name }: Evidence) {
  const around = output.kind === 'text' && event.stdout !== 'path' ? jsonAmidText(output.text) : undefined;
  if (!around) return undefined;
  const where = around.before
    ? `${quote(around.before)} comes before it (a shell profile's greeting, perhaps)`
    : `${quote(around.after)} comes after it`;
  const advice = `The JSON from ${name} has no effect, because ${where}. Print other text to stderr.`;
  return around.mayBlock ? withLoopWarning(event, advice) : advice;
}

function misplacedFields({ event, output, name }: Evidence) {
  if (output.kind !== 'json') return undefined;
  const { answer } = output;
  const nested: JsonObject = isObject(answer.hookSpecificOutput) ? answer.hookSpecificOutput : {};
  const found = [
    ...Object.keys(answer).map(field => whyMisplaced(event, field, false)?.message),
    ...Object.keys(nested).map(field => whyMisplaced(event, field, true)?.message),
    answer.decision === 'block' && !event.decision && ignoredOutput(event, 'decision', '"decision": "block"'),
    answer.continue === false && event.discards?.includes('continue') && `${event.name} ignores "continue": false.`,
    !!nested.content && !nested.action && !!event.outputs?.action && '"content" is ignored without an "action".',
    answer.ok === false &&
      event.decision &&
      withLoopWarning(event, '"ok" is the answer of a prompt hook. This hook blocks with "decision": "block".'),
  ].find(Boolean);
  return found ? `In the JSON from ${name}, ${found}` : undefined;
}

function unheardText({ event, output, execution, effect, name }: Evidence) {
  if ((effect.context?.length ?? 0) > CONTEXT_LIMIT)
    return `The context from ${name} is over ${CONTEXT_LIMIT} characters, so Claude gets only its start and the path of a file.`;
  const unheard =
    output.kind === 'text' && output.text && execution.exitCode === 0 && !event.stdout && !jsonAmidText(output.text);
  // Where Claude cannot simply be told something, the text is a log line.
  return unheard && answerToClaude(event, output.text)
    ? `On ${event.name}, Claude does not read plain stdout. ${howToBeHeard(event)}`
    : undefined;
}

function cutOutput({ execution, name }: Evidence) {
  if (!execution.cut?.length) return undefined;
  const risk = execution.cut.includes('stdout')
    ? ' Claude Code reads all of it, so a JSON answer of that size is not judged here.'
    : '';
  return `The ${execution.cut.join(' and ')} of ${name} was cut at ${STREAM_LIMIT / 1024 / 1024} MB.${risk}`;
}

function leftChild({ execution, name }: Evidence) {
  return execution.leftChild
    ? `${name} left a process running. Claude Code does not wait for it or read what it prints.`
    : undefined;
}
