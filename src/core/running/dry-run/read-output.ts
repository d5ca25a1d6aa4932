import { howToBlock, withLoopWarning } from '../../configuration/advice';
import { misfits } from '../../configuration/misfit';
import type { EventSpec } from '../../spec/event-spec';
import { eventNamed } from '../../spec/events';
import type { Handler } from '../../spec/handlers';
import { isTopLevelOutput, TOP_LEVEL_OUTPUTS } from '../../spec/outputs';
import { isObject, valueAt, type JsonObject } from '../../spec/shape';
import { quote } from '../../wording';

export interface JsonOutput {
  continue?: boolean;
  stopReason?: string;
  systemMessage?: string;
  terminalSequence?: string;
  decision?: 'approve' | 'block';
  reason?: string;
  hookSpecificOutput?: JsonObject;
}

/** How Claude Code understands a hook's stdout. */
export type ParsedOutput =
  | { kind: 'text'; text: string }
  | { kind: 'async' }
  | { kind: 'json'; answer: JsonOutput & JsonObject }
  /** Valid, but for another event: only a top-level block survives. */
  | { kind: 'misaddressed'; answer: JsonOutput; error: string }
  | { kind: 'invalid'; error: string };

export function jsonObjectIn(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const hasOutputField = (value: JsonObject | undefined): boolean =>
  Object.keys(value ?? {}).some(isTopLevelOutput);

export function readOutput(event: EventSpec, stdout: string): ParsedOutput {
  const text = stdout.trim();
  if (!text.startsWith('{')) return { kind: 'text', text };
  const answer = jsonObjectIn(text);
  if ((answer ?? jsonObjectIn(text.split('\n', 1).join()))?.async === true) return { kind: 'async' };
  if (answer) return validated(event, answer);

  const lines = text.split('\n').filter(line => line.trim());
  const isLog = lines.every(line => jsonObjectIn(line) && !hasOutputField(jsonObjectIn(line)));
  if (isLog || !text.endsWith('}')) return { kind: 'text', text };
  const several = lines.every(jsonObjectIn);
  return {
    kind: 'invalid',
    error: several ? 'It holds several JSON objects, and only one is allowed.' : 'It is not valid JSON.',
  };
}

function whyMisaddressed(event: EventSpec, name: unknown): string {
  if (!event.outputs) return `${event.name} takes no "hookSpecificOutput".`;
  const fault =
    typeof name === 'string'
      ? `"hookEventName" is ${quote(name)}, but the event is "${event.name}".`
      : `"hookSpecificOutput" has no "hookEventName". Add "hookEventName": "${event.name}" to it.`;
  return withLoopWarning(event, fault);
}

function validated(event: EventSpec, answer: JsonObject): ParsedOutput {
  const [misfit] = misfits(answer, TOP_LEVEL_OUTPUTS);
  if (misfit?.path[0] === 'decision' && !event.decision)
    return {
      kind: 'invalid',
      error: `${event.name} takes no top-level "decision". ${howToBlock(event) ?? 'Remove it.'}`,
    };
  if (misfit) return { kind: 'invalid', error: misfit.message };
  const specific = answer.hookSpecificOutput;
  if (!isObject(specific)) return { kind: 'json', answer };

  const name = specific.hookEventName;
  const addressee = typeof name === 'string' ? eventNamed(name) : undefined;
  const error = whyMisaddressed(event, name);
  if (!addressee?.outputs) return { kind: 'invalid', error };
  const [inner] = misfits(specific, addressee.outputs, addressee.outputs.decision && ['decision'], [
    'hookSpecificOutput',
  ]);
  if (inner) return { kind: 'invalid', error: inner.message };
  return addressee === event ? { kind: 'json', answer } : { kind: 'misaddressed', answer, error };
}

// eslint-disable-next-line no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

/** The folder that a WorktreeCreate hook names. */
export function worktreePathIn(event: EventSpec, handler: Handler, stdout: string): string | undefined {
  if (handler.type !== 'http') return stdout.replace(COLOUR, '').trim().split('\n').at(-1)?.trim() || undefined;
  const path = valueAt(readOutput(event, stdout), 'answer.hookSpecificOutput.worktreePath');
  return typeof path === 'string' && path ? path : undefined;
}
