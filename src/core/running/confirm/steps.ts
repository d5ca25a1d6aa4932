// What Claude Code made of a case's steps, and the steps that it cannot be made to take.
import { hookName, type Hook } from '../../configuration/hook';
import { isObject, objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import type { Step } from '../cases/step';
import type { RunRequest } from '../dry-run/plan';
import { endingOf, type HookEnding } from './hook-endings';
import { wordsFor } from './observe';
import { callbackOf, isHookResponse, isPermissionPrompt, isWithdrawn, textsIn, toolResultIn } from './recording';
import { needsCopy, PLUGIN_LOADS_WHOLE } from './scene';

export interface SeenEvent {
  event: string;
  blocked: boolean;
  claudeSees: string[];
  endings: HookEnding[];
}

export interface SeenStep {
  /** In order, without the SessionStart that opens a session. */
  events: SeenEvent[];
  /** Claude's turn ended on a hook's word. */
  halted: boolean;
  files: Record<string, string | undefined>;
}

function whyNotThisStep({ event, tool, prompt, stop }: Step): string | undefined {
  if (event !== undefined) return `fires ${event} by itself, which Claude Code does only when that really happens.`;
  if (tool?.startsWith('mcp__')) return 'calls a tool that exists only while its MCP server runs, and none is started.';
  if ((prompt ?? stop)?.trim() === '') return 'has no text.';
  return prompt && /^\s*[/!]/.test(prompt) ? 'starts as a command does, and a command would really run.' : undefined;
}

/** `folders` has the working folder of each step. */
export function whyNotPlayable(
  steps: Step[],
  folders: string[],
  hooks: Hook[],
  { limitedTo }: RunRequest,
): string | undefined {
  for (const [index, step] of steps.entries()) {
    const moves = folders[index] !== folders[steps.findIndex(({ session }) => session === step.session)];
    const why = moves ? 'is in another folder, and Claude would have to really run cd.' : whyNotThisStep(step);
    if (why) return `Step ${index + 1} ${why}`;
  }
  if (limitedTo === 'hooks' && hooks.some(({ source }) => source.plugin)) return PLUGIN_LOADS_WHOLE;
  const server = hooks.find(({ handler }) => handler?.type === 'mcp_tool');
  if (server) return `${hookName(server)} needs its MCP server, and none is started.`;
  const waiting = hooks.find(needsCopy);
  return waiting && `${hookName(waiting)} applies only ${waiting.source.condition}, which would have to really happen.`;
}

export interface StepEvidence {
  /** What Claude Code printed during the step. */
  messages: JsonObject[];
  /** The conversation as the model then got it. Undefined when the turn has ended. */
  heard?: JsonObject[];
  /** The call came as far as the tool. */
  reachedTool: boolean;
}

export function seenIn({ messages, heard, reachedTool }: StepEvidence): Omit<SeenStep, 'files'> {
  const fired = messages.flatMap(message => {
    const input = valueAt(message, 'request.input');
    return callbackOf(message) && isObject(input) ? String(input.hook_event_name) : [];
  });
  const prompt = messages.find(isPermissionPrompt);
  const wasAsked = fired.includes('PermissionRequest');
  const isBlocked: Record<string, boolean | undefined> = {
    UserPromptSubmit: !heard,
    PreToolUse: !reachedTool && !wasAsked,
    PermissionRequest: !reachedTool && (!prompt || isWithdrawn(prompt, messages)),
    Stop: !!heard,
  };
  const refusal = textsIn(messages.map(toolResultIn).find(Boolean)?.content);
  const feedback = textsIn(objectsIn(heard).at(-1)?.content).filter(text => text.startsWith('Stop hook feedback:'));
  const events = [...new Set(fired)].map(event => {
    const blocked = isBlocked[event] ?? false;
    const words = wordsFor(event, heard, messages);
    return {
      event,
      blocked,
      claudeSees: heard && blocked ? [...new Set([...(event === 'Stop' ? feedback : refusal), ...words])] : words,
      endings: messages.filter(message => isHookResponse(message, event)).map(endingOf),
    };
  });
  const byHook = messages.some(({ terminal_reason }) => /hook/.test(String(terminal_reason)));
  return { events, halted: !heard && (byHook || !fired.includes('Stop')) };
}
