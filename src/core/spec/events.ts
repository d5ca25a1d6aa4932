import type { EventSpec } from './event-spec';
import { CONVERSATION_EVENTS } from './events/conversation';
import { SESSION_EVENTS } from './events/session';
import { TOOL_CALL_EVENTS } from './events/tool-calls';
import { WORKSPACE_EVENTS } from './events/workspace';
import { HANDLERS, type HandlerType } from './handlers';

/** The version of Claude Code that the spec was checked against. */
export const CLAUDE_CODE_VERSION = '2.1.358';

/** The order of the /hooks menu. An event that is not named here comes last. */
const MENU = `PreToolUse PostToolUse PostToolUseFailure PostToolBatch PermissionDenied Notification UserPromptSubmit
  UserPromptExpansion SessionStart Stop StopFailure Interrupt SubagentStart SubagentStop PreCompact PostCompact
  PreModelSwitch PostModelSwitch SessionEnd PermissionRequest Setup TeammateIdle TaskCreated TaskCompleted Elicitation
  ElicitationResult ConfigChange InstructionsLoaded WorktreeCreate WorktreeRemove CwdChanged FileChanged DirectoryAdded
  MessageDisplay PreSkillShellCommand`.split(/\s+/);

export const menuPosition = (event: string): number => (MENU.includes(event) ? MENU.indexOf(event) : MENU.length);

export const EVENTS: readonly EventSpec[] = [
  ...TOOL_CALL_EVENTS,
  ...CONVERSATION_EVENTS,
  ...SESSION_EVENTS,
  ...WORKSPACE_EVENTS,
].sort((a, b) => menuPosition(a.name) - menuPosition(b.name));

export const EVENT_NAMES: readonly string[] = EVENTS.map(event => event.name);

const BY_NAME = new Map(EVENTS.map(event => [event.name, event]));

export const eventNamed = (name: string): EventSpec | undefined => BY_NAME.get(name);

/** Whether the payload is a tool call, which is all that `if` can be tried on. */
export const isToolEvent = (event: EventSpec): boolean => event.matcher?.tools === true;

/** In seconds. */
export function defaultTimeout(event: EventSpec, type: HandlerType): number {
  return type === 'prompt' || type === 'agent' ? HANDLERS[type].timeout : (event.timeout ?? HANDLERS[type].timeout);
}
