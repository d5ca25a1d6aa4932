import type { EventSpec } from './event-spec';
import { CONVERSATION_EVENTS } from './events/conversation';
import { SESSION_EVENTS } from './events/session';
import { TOOL_CALL_EVENTS } from './events/tool-calls';
import { WORKSPACE_EVENTS } from './events/workspace';
import { HANDLERS, type HandlerType } from './handlers';

/** The version of Claude Code that the spec was checked against. */
export const CLAUDE_CODE_VERSION = '2.1.358';

export const isOlder = (version: string, than: string): boolean =>
  version.localeCompare(than, 'en', { numeric: true }) < 0;

/** The order in which a session meets them, and then those that can come at any time. One not named here comes last. */
const LIFECYCLE = `Setup SessionStart InstructionsLoaded UserPromptSubmit UserPromptExpansion PreSkillShellCommand
  PreToolUse PermissionRequest PermissionDenied Elicitation ElicitationResult PostToolUse PostToolUseFailure
  PostToolBatch SubagentStart SubagentStop TaskCreated TaskCompleted MessageDisplay Stop StopFailure Interrupt
  TeammateIdle Notification PreCompact PostCompact SessionEnd PreModelSwitch PostModelSwitch ConfigChange CwdChanged
  DirectoryAdded FileChanged WorktreeCreate WorktreeRemove`.split(/\s+/);

export const lifecyclePosition = (event: string): number =>
  LIFECYCLE.includes(event) ? LIFECYCLE.indexOf(event) : LIFECYCLE.length;

export const EVENTS: readonly EventSpec[] = [
  ...TOOL_CALL_EVENTS,
  ...CONVERSATION_EVENTS,
  ...SESSION_EVENTS,
  ...WORKSPACE_EVENTS,
]
  .map(event => ({ recorded: true, ...event }))
  .sort((a, b) => lifecyclePosition(a.name) - lifecyclePosition(b.name));

export const EVENT_NAMES: readonly string[] = EVENTS.map(event => event.name);

const BY_NAME = new Map(EVENTS.map(event => [event.name, event]));

export const eventNamed = (name: string): EventSpec | undefined => BY_NAME.get(name);

/** Whether the payload is a tool call, which is all that `if` can be tried on. */
export const isToolEvent = (event: EventSpec): boolean => event.matcher?.tools === true;

/** In seconds. */
export function defaultTimeout(event: EventSpec, type: HandlerType): number {
  return type === 'prompt' || type === 'agent' ? HANDLERS[type].timeout : (event.timeout ?? HANDLERS[type].timeout);
}

/** In an agent, Claude Code turns Stop into SubagentStop. */
export const firedAs = (event: string, inAgent: boolean): string =>
  inAgent && event === 'Stop' ? 'SubagentStop' : event;

/** Claude Code gives up after this many blocks in a row on an event that loops. */
export const MOST_STOP_BLOCKS = { count: 8, word: 'eight' } as const;

/** Whether a hook fires only as Claude Code starts: before Claude can have left its folder, and before any MCP server is there. */
export const firesAtLaunch = (event: string, matcher?: string): boolean =>
  event === 'Setup' || (event === 'SessionStart' && matcher === 'startup');

/** Where a hook can stop or approve a tool call before it runs. */
export const PROBED_EVENTS: readonly string[] = ['PreToolUse', 'PermissionRequest'];

/** The events that real Claude Code can be made to fire without anything being done. */
export const CONFIRMABLE_EVENTS: readonly string[] = [
  ...['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'],
  ...['UserPromptSubmit', 'SessionStart', 'Stop'],
];

/** The matcher under which a hook is listed: `*` for any, and none on an event that takes none. */
export const branchOf = (event: string, matcher: string | undefined): string | undefined =>
  eventNamed(event)?.matcher ? matcher || '*' : undefined;

/** The events that take this field in `hookSpecificOutput`. */
export const eventsTaking = (field: string): EventSpec[] =>
  EVENTS.filter(({ outputs = {} }) => Object.hasOwn(outputs, field));
