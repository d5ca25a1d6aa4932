import { blocksOf, callsIn, contentText } from '../outcomes/notes';
import { isObject, valueAt, type JsonObject } from '../../spec/shape';
import type { ToolEnding } from '../call';

/** What a line holds of a call: the fields of its payload, whole and not masked. */
export interface Cause {
  fields: JsonObject;
  blockedOn?: string;
}

/** A huge line is parsed when it holds one of these. */
export const CALL_MARKERS = ['"type":"tool_use"', '"promptSource"'];

const tagged = (tag: string, text: string) => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1];
/** Claude Code writes these as the user, though no hook sees them. A built-in command starts with its name. */
const NOT_TYPED = /^(<(command-name|local-command-|bash-)|\[Request interrupted)/;

function slashCommand(name: string, args: string): JsonObject {
  return { prompt: `/${name} ${args}`.trim(), command_name: name, command_args: args };
}

function typedPrompt(line: JsonObject): Cause[] {
  const isTyped = !line.isMeta && !line.isCompactSummary && !line.agentId;
  if (!isTyped || blocksOf(line).some(({ type }) => type === 'tool_result')) return [];
  const prompt = contentText(valueAt(line, 'message.content'));
  if (NOT_TYPED.test(prompt)) return [];
  const name = prompt.startsWith('<command-message>') && tagged('command-name', prompt)?.replace(/^\//, '');
  return [{ fields: name ? slashCommand(name, tagged('command-args', prompt) ?? '') : { prompt } }];
}

/** A blocked prompt has no line of its own. The notice quotes it, unless the hook asked not to. */
function blockedPrompt({ promptHookNotice: notice, content }: JsonObject): Cause[] {
  if (!isObject(notice) || notice.kind !== 'blocked') return [];
  const prompt = typeof notice.promptAt === 'number' ? contentText(content).slice(notice.promptAt) : '';
  const blockedOn = typeof notice.event === 'string' ? notice.event : 'UserPromptSubmit';
  const [, name, args = ''] = (blockedOn === 'UserPromptExpansion' && /^\/(\S+)\s*(.*)/s.exec(prompt)) || [];
  return [{ fields: name ? slashCommand(name, args) : { prompt }, blockedOn }];
}

/** One that came while Claude worked, and joined the running turn. */
function queuedPrompt({ attachment, agentId }: JsonObject): Cause[] {
  if (agentId || !isObject(attachment) || attachment.type !== 'queued_command') return [];
  return [{ fields: { prompt: contentText(attachment.prompt) } }];
}

export function causesIn(line: JsonObject): Cause[] {
  if (line.type === 'attachment') return queuedPrompt(line);
  if (line.type === 'user') return typedPrompt(line);
  if (line.type === 'system') return blockedPrompt(line);
  return callsIn(line).map(({ id, tool, input }) => ({
    fields: { tool_name: tool, tool_input: input, tool_use_id: id },
  }));
}

function wasAsked({ permissionDecision: decision, toolDenialKind }: JsonObject): boolean | undefined {
  if (!isObject(decision)) return undefined;
  // A PreToolUse hook denied it, or said "ask" with nobody there to answer.
  if (decision.reasonCode === 'hook:PreToolUse') return false;
  // The allow of a PermissionRequest hook keeps the code of why Claude Code asked.
  if (decision.source === 'hook') return decision.reasonCode !== undefined;
  return toolDenialKind === 'user-rejected' || decision.source !== 'config';
}

function kindOf(line: JsonObject, result: JsonObject): ToolEnding['kind'] {
  if (!result.is_error) return 'succeeded';
  const decision = valueAt(line, 'permissionDecision.decision');
  if (decision === 'accept') return 'failed';
  if (contentText(result.content).startsWith('<tool_use_error>')) return 'invalid';
  return decision === 'reject' || line.toolDenialKind ? 'denied' : 'failed';
}

export function resultsIn(line: JsonObject): { toolUseId: string; ending: ToolEnding; text: () => string }[] {
  return blocksOf(line)
    .filter(({ type }) => type === 'tool_result')
    .map(result => ({
      toolUseId: String(result.tool_use_id),
      ending: { kind: kindOf(line, result), asked: wasAsked(line) },
      text: () => contentText(result.content),
    }));
}

/** The skill that the line invokes, for Claude or for the person. */
export function skillIn(line: JsonObject, causes: readonly Cause[]): string | undefined {
  const name =
    valueAt(line, 'toolUseResult.commandName') ?? causes.find(cause => !cause.blockedOn)?.fields.command_name;
  return typeof name === 'string' ? name : undefined;
}
