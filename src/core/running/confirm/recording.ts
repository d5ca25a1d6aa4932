// What a session of real Claude Code leaves to be read: its messages, and its requests to the model.
import type { Mod } from '../../configuration/mod';
import { jsonObjectIn } from '../dry-run/read-output';
import { objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import type { CallNotes } from './barrier';

/** The ids of Hookwright's own hooks, which Claude Code calls back for. */
export const CALLBACKS = {
  barrier: 'barrier',
  proof: 'proof',
  sendBack: 'send-back',
  asking: 'asking',
  freeze: 'freeze',
} as const;

/** The id of a request that follows each denial. Claude Code reads in order, so its reply dates the denial. */
export const AFTER_DENIAL = 'after-denial';

export interface Recording {
  /** The reason that Hookwright gives in its own answers, which no hook can guess. */
  mark: string;
  /** A hook has `onFailure`, so any failure may be a denial. */
  failureBlocks: boolean;
  /** All that Claude Code printed, in order. */
  messages: JsonObject[];
  /** The conversation as the model got it, on each turn after the last prompt. */
  turns: JsonObject[][];
  /** How many of the messages came before each of those turns. */
  turnsAt: number[];
  /** How many of the messages came before the sample's call. */
  callSentAt?: number;
  /** The person's mods that the session loaded. */
  mods: Mod[];
  /** What the stand-in saw of the sample's call. Without a stand-in, the callback denies the call. */
  call?: CallNotes;
  /** Why the session was not given the sample after all. */
  refusal?: string;
}

/** Hookwright's answer to a call that got past the hooks. */
export const pastHooks = (mark: string): string => `${mark}, after the hooks`;

export const WENT_PAST =
  "Claude Code went past Hookwright's barrier, and may have performed the call. Please report this.";

export const STAND_IN_NAME = 'hookwright-stand-in';
export const STAND_IN_FAILED = "Hookwright's stand-in for the tool failed";

export const beginsOwnTurn = (message: JsonObject): boolean =>
  isHookResponse(message, 'SessionStart') &&
  !!valueAt(jsonObjectIn(String(message.stdout)), 'hookSpecificOutput.initialUserMessage');

/** A message's content is a text or a list of blocks. */
export function textsIn(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  return objectsIn(content).flatMap(({ text }) => (typeof text === 'string' ? text : []));
}

export const isHookResponse = (message: JsonObject, event: string): boolean =>
  message.subtype === 'hook_response' && message.hook_event === event;

export const toolResultIn = (message: JsonObject): JsonObject | undefined =>
  objectsIn(valueAt(message, 'message.content')).find(({ type }) => type === 'tool_result');

export const isPermissionPrompt = (message: JsonObject): boolean =>
  valueAt(message, 'request.subtype') === 'can_use_tool';

/** As a prompt is once a hook has answered it. */
export const isWithdrawn = (request: JsonObject, messages: JsonObject[]): boolean =>
  messages.some(({ type, request_id }) => type === 'control_cancel_request' && request_id === request.request_id);

export const callbackOf = (message: JsonObject): unknown => valueAt(message, 'request.callback_id');
