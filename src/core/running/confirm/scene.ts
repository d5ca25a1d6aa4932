// What to say to real Claude Code so that it fires an event, and the inputs for which there is no safe way.
import { canonicalJson } from '../../canonical-json';
import { handlerText, hookName, type Hook } from '../../configuration/hook';
import { modLabel, type Mod } from '../../configuration/mod';
import { samePath } from '../../paths';
import { CONFIRMABLE_EVENTS } from '../../spec/events';
import { own, type JsonObject } from '../../spec/shape';
import { all, quote, shortenForConsent } from '../../wording';
import type { Plan, RunRequest } from '../dry-run/plan';
import { stagedCall, type ReadFile, type StagedCall } from './staged-call';

export interface Scene {
  event: string;
  /** Of the SessionStart that counts. */
  source?: string;
  /** What Claude said earlier in the conversation. It comes with no turn, so that no Stop hook runs. */
  history?: string[];
  /** Sent in turn. The last one is the turn that counts. */
  prompts: string[];
  /** The call that the model makes. */
  call?: StagedCall;
  /** What the model says when it makes no call. */
  reply: string;
  /** The number of the model's turns by which all is known. */
  turns: number;
  failureBlocks: boolean;
  /** Hookwright sends Claude back once, so that Stop comes to its second pass. */
  skipsFirstPass?: boolean;
}

const PROMPT = 'Carry on.';
const BEFORE_SESSION_START = new Map([
  ['startup', []],
  ['clear', ['/clear']],
  ['compact', ['/compact']],
]);

/** The last two fire when a hook changes a file. */
const IN_ANY_SESSION = [
  ...['SessionStart', 'InstructionsLoaded', 'UserPromptSubmit', 'SessionEnd'],
  ...['ConfigChange', 'FileChanged'],
];
/** The events at which the model makes a call. */
const OF_A_CALL = ['PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'];
/** Hooks on these act on what became of a call, so the stand-in keeps all but the sample's own from running. */
export const AFTER_A_CALL = ['PermissionDenied', 'Notification', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'];
const IN_COMPACTING = ['PreCompact', 'SubagentStop', 'PostCompact'];

/** The events that Confirm may fire besides the one that it is about. After a clear, that includes SessionStart. */
export function eventsOnTheWay({ event, payload }: Pick<RunRequest, 'event' | 'payload'>): string[] {
  const usual = IN_ANY_SESSION.filter(other => other !== event);
  if (OF_A_CALL.includes(event))
    return [...new Set([...usual, ...OF_A_CALL, ...AFTER_A_CALL])].filter(other => other !== event);
  if (event === 'Stop') return [...usual, 'MessageDisplay'];
  if (event !== 'SessionStart' || payload.source === 'startup') return usual;
  return [...IN_ANY_SESSION, ...(payload.source === 'compact' ? IN_COMPACTING : [])];
}

/** One line for each mod and hook, for a consent. Mods come first, so that a long list is not cut before them. */
export function consentLines(hooks: Hook[], mods: Mod[], cut = shortenForConsent): string[] {
  const lines = [
    ...mods.map(mod => `Mod: ${cut(modLabel(mod), 200)}`),
    ...hooks.map(({ event, written }) => `${event}: ${cut(handlerText(written), 200)}`),
  ];
  return [...new Set(lines)];
}

function whyNotThisInput(event: string, payload: JsonObject, project: string): string | undefined {
  if (!samePath(String(payload.cwd), project)) return 'Claude would have to really run cd to get to that folder.';
  if (payload.agent_id !== undefined) return 'A subagent would have to really be started.';
  if (OF_A_CALL.includes(event) && String(payload.tool_name).startsWith('mcp__'))
    return 'That tool exists only while its MCP server runs, and none is started.';
  if (event === 'SessionStart' && !BEFORE_SESSION_START.has(String(payload.source)))
    return `A session with the source ${quote(String(payload.source))} starts from a transcript, and none is kept.`;
  if (event !== 'UserPromptSubmit') return undefined;
  const prompt = typeof payload.prompt === 'string' ? payload.prompt.trim() : '';
  if (!prompt) return 'The prompt is empty.';
  return /^[/!]/.test(prompt) ? 'That prompt starts as a command does, and a command would really run.' : undefined;
}

/** Invoking a skill or starting an agent does real work, so Claude Code gets a copy of its hook in the settings. */
export const needsCopy = ({ source }: Hook): boolean =>
  source.scope === 'skill' || (source.scope === 'agent' && !source.isMainAgent);

function copyRunsAlike({ source, event, written }: Hook): boolean {
  if (source.plugin || handlerText(written).includes('CLAUDE_PLUGIN_ROOT')) return false;
  if (OF_A_CALL.includes(event)) return true;
  return source.scope === 'skill' && event !== 'SessionStart' && !written.once;
}

export const PLUGIN_LOADS_WHOLE = 'Claude Code loads a plugin whole, and "only" leaves some of its hooks out.';

function whyNotTheseHooks(firing: Hook[], request: RunRequest): string | undefined {
  for (const hook of firing) {
    const { plugin, condition } = hook.source;
    if (hook.handler?.type === 'mcp_tool') return `${hookName(hook)} needs its MCP server, and none is started.`;
    if (needsCopy(hook) && !copyRunsAlike(hook))
      return `${hookName(hook)} applies only ${condition}, which would have to really happen.`;
    if (plugin && request.limitedTo === 'hooks') return PLUGIN_LOADS_WHOLE;
  }
  return undefined;
}

/** Why Claude Code cannot be asked about this input. */
export function whyNotConfirmable(request: RunRequest, firing: Hook[], project: string): string | undefined {
  const { event, payload } = request;
  if (!CONFIRMABLE_EVENTS.includes(event))
    return `${event} needs something to really happen in a session. Only ${all([...CONFIRMABLE_EVENTS])} can be confirmed.`;
  return whyNotThisInput(event, payload, project) ?? whyNotTheseHooks(firing, request);
}

/** The fields of the input that a scene passes on. Claude Code fills in the rest itself. */
const SENT = [
  ...['hook_event_name', 'cwd', 'permission_mode', 'tool_name', 'tool_input', 'tool_response', 'error'],
  ...['prompt', 'source', 'last_assistant_message', 'stop_hook_active'],
];

/** The other fields in which the input differs from the event's sample, so that someone chose their values. */
export const fieldsNotSent = (payload: JsonObject, sample: JsonObject): string[] =>
  Object.keys(payload).filter(
    name => !SENT.includes(name) && canonicalJson(payload[name]) !== canonicalJson(own(sample, name)),
  );

export function sceneFor(request: RunRequest, { steps }: Plan, read: ReadFile): Scene {
  const { event, payload } = request;
  const said = payload.last_assistant_message;
  const reply = typeof said === 'string' && said.trim() ? said : 'Done.';
  const failureBlocks = steps.some(({ hook }) => hook.written.onFailure !== undefined);
  const scene = { event, prompts: [PROMPT], reply, turns: 1, failureBlocks };
  if (OF_A_CALL.includes(event)) return { ...scene, call: stagedCall(request, read), turns: 2 };
  switch (event) {
    case 'UserPromptSubmit':
      return { ...scene, prompts: [String(payload.prompt)] };
    case 'SessionStart': {
      const source = String(payload.source);
      const prompts = [...(BEFORE_SESSION_START.get(source) ?? []), PROMPT];
      return { ...scene, source, prompts, history: source === 'compact' ? ['Hello.', reply] : [] };
    }
    default:
      return { ...scene, turns: 3, skipsFirstPass: payload.stop_hook_active === true };
  }
}
