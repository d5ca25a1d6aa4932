import { textsIn } from '../../running/confirm/recording';
import { jsonObjectIn } from '../../running/dry-run/read-output';
import { eventNamed, firedAs } from '../../spec/events';
import { isObject, objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import { crashMessage, objection } from './objection';
import { safeText, type Outcome } from './outcome';

export type Told = Partial<Outcome> & { event: string };
export type Extra = 'context' | 'notice' | 'halt';

/** What one transcript line says of hooks. Several notes may be about one outcome. */
export type Note = { told: Told } &
  /** `promises`: the parts of its answer that later lines will repeat. */
  (
    | { kind: 'run'; promises?: Extra[] }
    | { kind: 'extra'; extra: Extra }
    /** A block as Claude reads it, which an attachment may repeat. */
    | { kind: 'feedback' }
    | { kind: 'summary'; hooks: { command: string; durationMs: number | null }[]; blocks: Told[] }
  );

const numberOr = (value: unknown) => (typeof value === 'number' ? value : null);
const FAILED = /^Failed with non-blocking status code: |^Failed to run: /;

/** The text of a message or of a tool's result. */
export const contentText = (content: unknown): string => textsIn(content).join('\n');

export const blocksOf = (line: JsonObject): JsonObject[] => objectsIn(valueAt(line, 'message.content'));

function success(told: Told, answer: JsonObject | undefined): Note {
  const parts = {
    context: valueAt(answer, 'hookSpecificOutput.additionalContext'),
    notice: answer?.systemMessage,
    halt: answer?.continue === false && `Ended the turn. ${safeText(answer.stopReason)}`.trim(),
  };
  const permission = ['permissionDecision', 'permissionDecisionReason'].map(name =>
    safeText(valueAt(answer, `hookSpecificOutput.${name}`)),
  );
  const said = [permission.filter(Boolean).join(': '), ...Object.values(parts).map(safeText)].filter(Boolean);
  const result = parts.context && eventNamed(told.event)?.loops ? 'feedback' : 'ok';
  return {
    kind: 'run',
    told: { ...told, result, message: said.join('\n') || (told.stdout || told.stderr || '').trim() },
    promises: (['context', 'notice', 'halt'] as const).filter(part => parts[part]),
  };
}

function attachmentNotes(attachment: JsonObject): Note[] {
  const { type, hookEvent: event, hookName, command, blockingError, content } = attachment;
  if (typeof event !== 'string') return [];
  const told: Told = {
    event,
    matched: safeText(hookName).split(/:(.*)/)[1],
    toolUseId: safeText(attachment.toolUseID) || undefined,
    command: safeText(command) || null,
    exitCode: numberOr(attachment.exitCode),
    durationMs: numberOr(attachment.durationMs),
    stdout: safeText(attachment.stdout),
    stderr: safeText(attachment.stderr)
      .replace(FAILED, '')
      .replace(/^No stderr output$/, ''),
  };
  const run = (more: Partial<Outcome>): Note[] => [{ kind: 'run', told: { ...told, ...more } }];
  const extra = (kind: Extra, message: string, more?: Partial<Outcome>): Note => ({
    kind: 'extra',
    extra: kind,
    told: { ...told, result: 'ok', message, ...more },
  });
  const said = [told.stderr, told.stdout, safeText(content)].map(text => text?.trim()).find(Boolean);
  // From all of stderr, since the cut takes the end of a long traceback.
  const crash = () => crashMessage(contentText(attachment.stderr).replace(FAILED, ''), told.command ?? '');
  const failed = () => run({ result: 'error', message: crash() ?? said?.split('\n\n')[0] ?? 'No output' });

  switch (type) {
    case 'hook_success':
      if (eventNamed(event)?.stdout === 'context') told.contextLength = contentText(content).length;
      return [success(told, jsonObjectIn(String(attachment.stdout)))];
    case 'async_hook_response': {
      told.background = true;
      const answer = isObject(attachment.response) ? attachment.response : undefined;
      told.contextLength = contentText(valueAt(answer, 'hookSpecificOutput.additionalContext')).length;
      if (told.exitCode === 2) return run({ result: 'feedback', message: said ?? '' });
      return told.exitCode ? failed() : [{ kind: 'run', told: success(told, answer).told }];
    }
    case 'hook_non_blocking_error':
    case 'hook_error_during_execution':
      // A hook that never ran, such as an HTTP hook with no server, is given exit code 0.
      if (!told.command && told.exitCode === 0) told.exitCode = null;
      return failed();
    case 'hook_cancelled': {
      const timeoutMs = numberOr(attachment.timeoutMs) ?? undefined;
      const message = timeoutMs ? `Timed out after ${timeoutMs / 1000} s` : 'Timed out';
      return attachment.timedOut ? run({ result: 'timeout', timeoutMs, message }) : [];
    }
    case 'hook_blocking_error':
      return run(
        objection(
          event,
          safeText(valueAt(blockingError, 'blockingError')),
          safeText(valueAt(blockingError, 'command')) || undefined,
        ),
      );
    case 'hook_permission_decision':
      // A deny is told, with its reason, by the tool's result.
      return attachment.decision === 'allow' ? run({ result: 'ok', message: 'allow' }) : [];
    case 'hook_additional_context':
      return [content]
        .flat()
        .map(text => extra('context', safeText(text), { contextLength: contentText(text).length }));
    case 'hook_system_message':
      return [extra('notice', safeText(content))];
    case 'hook_stopped_continuation': {
      const message = safeText(attachment.message);
      return eventNamed(event)?.guard?.endsTurn
        ? [{ kind: 'extra', extra: 'halt', told: { ...told, ...objection(event, message) } }]
        : [extra('halt', `Ended the turn. ${message}`)];
    }
    default:
      return [];
  }
}

function userNotes({ permissionDecision, hookFeedback, message, agentId }: JsonObject): Note[] {
  const content = valueAt(message, 'content');
  if (isObject(hookFeedback)) {
    // In the main conversation, the summary that follows tells more.
    if (hookFeedback.event === 'Stop' && !agentId) return [];
    const event = firedAs(safeText(hookFeedback.event), !!agentId);
    return [
      {
        kind: 'feedback',
        told: { event, ...objection(event, safeText(contentText(content).slice(Number(hookFeedback.text_at)))) },
      },
    ];
  }
  if (!isObject(permissionDecision) || permissionDecision.source !== 'hook' || permissionDecision.decision !== 'reject')
    return [];
  const event = /^hook:(\w+)/.exec(safeText(permissionDecision.reasonCode))?.[1] ?? 'PreToolUse';
  const results = objectsIn(content).filter(({ type }) => type === 'tool_result');
  return results.map(result => {
    const [, matched, reason = ''] =
      /^(?:\w+:(\S+) hook error: )?(.*)/s.exec(safeText(contentText(result.content))) ?? [];
    return {
      kind: 'run',
      told: { event, matched, toolUseId: safeText(result.tool_use_id), ...objection(event, reason) },
    };
  });
}

function systemNotes(line: JsonObject): Note[] {
  const { subtype, content, promptHookNotice: notice, hookErrors, failedHookErrorIndexes: failed } = line;
  if (isObject(notice) && notice.kind === 'blocked') {
    const event = safeText(notice.event) || 'UserPromptSubmit';
    const reason = contentText(content).slice(Number(notice.reasonAt), numberOr(notice.reasonEnd) ?? undefined);
    return [{ kind: 'run', told: { event, ...objection(event, safeText(reason)) } }];
  }
  const compaction =
    subtype === 'local_command' &&
    /^<local-command-stderr>Compaction blocked by PreCompact hook: ([^]*)<\//.exec(safeText(content));
  if (compaction)
    return [{ kind: 'run', told: { event: 'PreCompact', ...objection('PreCompact', compaction[1] ?? '') } }];
  if (subtype !== 'stop_hook_summary') return [];

  const told = { event: firedAs('Stop', !!line.agentId), toolUseId: safeText(line.toolUseID) };
  const errors = Array.isArray(hookErrors) ? hookErrors : [];
  const blocks = errors.filter((_, index) => !(Array.isArray(failed) && failed.includes(index))).map(safeText);
  return [
    {
      kind: 'summary',
      told,
      hooks: objectsIn(line.hookInfos).map(({ command, durationMs }) => ({
        command: safeText(command),
        durationMs: numberOr(durationMs),
      })),
      blocks: blocks.filter(text => !FAILED.test(text)).map(text => ({ ...told, ...objection(told.event, text) })),
    },
  ];
}

/** A line of a type that is not known says nothing. */
export function notesIn(line: JsonObject): Note[] {
  if (line.type === 'attachment') return isObject(line.attachment) ? attachmentNotes(line.attachment) : [];
  return line.type === 'user' ? userNotes(line) : line.type === 'system' ? systemNotes(line) : [];
}

export interface RecordedCall {
  id: string;
  tool: string;
  input: JsonObject;
}

export function callsIn(line: JsonObject): RecordedCall[] {
  const blocks = line.type === 'assistant' ? blocksOf(line) : [];
  return blocks.flatMap(({ type, id, name, input }) =>
    type === 'tool_use' && typeof id === 'string' && typeof name === 'string' && isObject(input)
      ? { id, tool: name, input }
      : [],
  );
}

/** A huge line is parsed only when it holds one of these. */
export const HOOK_MARKERS = [
  '"hookEvent"',
  '"source":"hook"',
  '"hookFeedback"',
  '"promptHookNotice"',
  'stop_hook_summary',
];
