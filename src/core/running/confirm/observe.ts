import { canonicalJson } from '../../canonical-json';
import { valueAt, type JsonObject } from '../../spec/shape';
import { shorten } from '../../wording';
import { jsonObjectIn } from '../dry-run/read-output';
import { endingOfCall, mayDeny } from './denials';
import { heldCall, refused, UNKNOWN_FATE, unknownFate, type Fate, type HeldCall } from './fate';
import { endingsAfter, type HookEnding } from './hook-endings';
import { beginsOwnTurn, isHookResponse, STAND_IN_NAME, textsIn, type Recording } from './recording';
import type { Scene } from './scene';

export interface StopPass {
  blocked: boolean;
  claudeSees: string[];
  endings: HookEnding[];
}

/** What real Claude Code did. */
export interface Observation {
  /** Null where that cannot be told. */
  blocked: boolean | null;
  /** Why it cannot. */
  why?: string;
  /** A mod took the call past the hooks. */
  byMod?: true;
  /** Of a tool call. */
  call?: Fate;
  /** The call came to a permission prompt, whoever then answered. */
  prompted?: boolean;
  halted: boolean;
  claudeSees: string[];
  endings: HookEnding[];
  /** Of a Stop whose first pass sent Claude back. */
  secondPass?: StopPass;
}

export const unknown = (why: string): Observation => ({
  blocked: null,
  why,
  halted: false,
  claudeSees: [],
  endings: [],
});

const lastResult = ({ messages }: Recording) => messages.findLast(({ type }) => type === 'result');
const stoppedByHook = (recording: Recording) => /hook/.test(String(lastResult(recording)?.terminal_reason));

function cutShort({ event }: Scene, recording: Recording): Observation {
  const said = lastResult(recording)?.result;
  return unknown(
    `the turn ended before ${event} could be watched. ${typeof said === 'string' ? shorten(said, 300) : ''}`,
  );
}

const WITHOUT_STAND_IN = unknownFate(
  "Hookwright's stand-in for the tool cannot be used here, so the call was stopped before permission rules.",
);

function observeDeniedCall(scene: Scene, recording: Recording): Observation {
  const ending = endingOfCall(recording);
  if (!ending) return cutShort(scene, recording);
  const call = ending.blocked ? refused('hook', 'a hook') : WITHOUT_STAND_IN;
  if (ending.blocked === null) return { ...unknown(ending.why), call };
  return { ...heardAfterCall(ending.blocked ? [ending.told] : [], scene, recording), blocked: ending.blocked, call };
}

/** `told` is what the event's hooks put in the place of the tool's result. */
function heardAfterCall(told: string[], scene: Scene, recording: Recording) {
  const { turns, messages } = recording;
  const reason = String(lastResult(recording)?.terminal_reason);
  const isInterrupted = scene.event === 'PermissionRequest' && reason === 'aborted_tools';
  const halted = stoppedByHook(recording) || reason === 'tool_deferred' || isInterrupted;
  // A mod's refusal lists every plugin that heard of the call.
  const results = told.map(text => text.replace(`${STAND_IN_NAME}, `, '').trim());
  const claudeSees = halted ? [] : [...results, ...wordsFor(scene.event, turns.at(-1), messages)];
  return { halted, claudeSees, endings: endingsAfter(1, scene, recording) };
}

/** Why the event's hooks were not asked about the call. */
function whyNotFired(event: string, { reached, prompted, failed, told }: HeldCall): string | undefined {
  const fired = { PreToolUse: reached !== 'start', PermissionRequest: prompted }[event] ?? reached === 'tool';
  if (!fired) return `no ${event} hook was asked.`;
  if (event !== 'PostToolUse' || !failed) return undefined;
  return `Claude Code did not take "tool_response" as the tool's result. It said: "${shorten(told, 300)}"`;
}

function observeCall(scene: Scene, recording: Recording): Observation {
  if (!recording.call) return observeDeniedCall(scene, recording);
  const held = heldCall(recording, recording.call);
  if (!held) return cutShort(scene, recording);
  const { event } = scene;
  const { proceeds, toolInput, refusedBy, fate, prompted } = held;
  const call = { proceeds, toolInput, refusedBy, fate };
  const why = whyNotFired(event, held);
  if (why) return held.why ? unknown(held.why) : { ...unknown(why), call };

  const isByHooks = refusedBy === 'hook' || refusedBy === 'mod';
  const blocked = isByHooks && (event === 'PermissionRequest' || !prompted);
  const responses = recording.messages.slice(recording.callSentAt).filter(message => isHookResponse(message, event));
  const answer = scene.call?.answer;
  const isReplaced =
    event === 'PostToolUse' &&
    responses.some(({ stdout }) => String(stdout).includes('updatedToolOutput')) &&
    canonicalJson({ result: held.result }) !== canonicalJson(answer);
  const isLifted =
    event === 'PreToolUse' && !blocked && !!recording.call.check?.mod && responses.some(one => mayDeny(one, recording));
  const heard = heardAfterCall(blocked || isReplaced ? [held.told] : [], scene, recording);
  // Claude Code ends the turn once the tool has succeeded, and the stand-in's answer is an error.
  const haltsLater =
    event === 'PreToolUse' &&
    (proceeds === 'yes' || proceeds === 'asks') &&
    responses.some(({ outcome, stdout }) => outcome === 'success' && jsonObjectIn(String(stdout))?.continue === false);
  return {
    ...heard,
    ...(haltsLater && { halted: true, claudeSees: [] }),
    blocked,
    byMod: isLifted || undefined,
    call,
    prompted,
  };
}

function observePrompt(scene: Scene, recording: Recording): Observation {
  const { turns, messages } = recording;
  const endings = endingsAfter(0, scene, recording);
  if (turns[0])
    return { blocked: false, halted: false, claudeSees: wordsFor(scene.event, turns[0], messages), endings };
  const byHook = scene.event === 'UserPromptSubmit' && messages.some(message => message.prevent_continuation === true);
  return byHook ? { blocked: true, halted: true, claudeSees: [], endings } : cutShort(scene, recording);
}

function observeStop(scene: Scene, recording: Recording): Observation {
  const { turns, messages } = recording;
  const passAfter = (turn: number): StopPass => ({
    blocked: turns.length > turn,
    claudeSees: wordsFor(scene.event, turns[turn], messages),
    endings: endingsAfter(turn, scene, recording),
  });
  const watched = scene.skipsFirstPass ? 2 : 1;
  if (turns.length < watched) return cutShort(scene, recording);
  const pass = passAfter(watched);
  const secondPass = watched === 1 && pass.blocked ? passAfter(2) : undefined;
  return { ...pass, halted: !pass.blocked && stoppedByHook(recording), secondPass };
}

/** What the hooks of other events did that would pass for the doing of the scene's own. */
function interference({ call, prompts }: Scene, recording: Recording): string | undefined {
  const { messages } = recording;
  const responses = (name: string) => messages.filter(message => isHookResponse(message, name));
  if (messages.some(beginsOwnTurn)) return 'a SessionStart hook began a turn of its own, with "initialUserMessage".';
  // That event does not fire once an earlier hook has ended the turn.
  if (call && stoppedByHook(recording) && responses('PostToolBatch').length > 0)
    return 'a PostToolBatch hook ended the turn before Claude was told of the call.';
  if (prompts.includes('/compact') && !messages.some(({ subtype }) => subtype === 'compact_boundary'))
    return 'the conversation was not compacted, as when a PreCompact hook blocks that.';
  return undefined;
}

function observeScene(scene: Scene, recording: Recording): Observation {
  if (scene.call) return observeCall(scene, recording);
  return scene.event === 'Stop' ? observeStop(scene, recording) : observePrompt(scene, recording);
}

export function observe(scene: Scene, recording: Recording): Observation {
  // This comes first, since it throws if the call got past the barrier.
  const seen = observeScene(scene, recording);
  const why = interference(scene, recording);
  const observed = why ? unknown(why) : seen;
  return scene.call ? { ...observed, call: seen.call ?? UNKNOWN_FATE } : observed;
}

/** In a request to the model, the hooks' words stand among Claude Code's own. */
const WRAPPERS = { reminder: '</system-reminder>', cutOutput: '</persisted-output>' };

/** What the event's hooks printed that Claude Code may pass on, longest first. */
function offeredBy(event: string, messages: JsonObject[]): string[] {
  return messages
    .filter(message => isHookResponse(message, event))
    .flatMap(({ stdout }) => [stdout, valueAt(jsonObjectIn(String(stdout)), 'hookSpecificOutput.additionalContext')])
    .flatMap(text => (typeof text === 'string' && text.trim()) || [])
    .sort((a, b) => b.length - a.length);
}

/** The length of the hooks' part of `rest`. Unless it is wrapped, Claude Code's own text follows with no marker. */
function lengthOfWords(rest: string, offered: string[]): number {
  const next = rest.trimStart();
  const gap = rest.length - next.length;
  const cut = next.startsWith('<persisted-output>') ? next.indexOf(WRAPPERS.cutOutput) : -1;
  const length = cut < 0 ? offered.find(text => next.startsWith(text))?.length : cut + WRAPPERS.cutOutput.length;
  return length ? gap + length + lengthOfWords(next.slice(length), offered) : 0;
}

/** Claude Code's own words after a formatter has run, which it sends as if they were the hook's. */
const NOTE_ON_CHANGED_FILE = /^\S+ hook additional context: PostToolUse hook modified .* \(likely a formatter\)/;

function passagesIn(text: string, event: string, offered: string[]): string[] {
  const passages: string[] = [];
  let done = 0;
  for (const { 0: lead, index } of text.matchAll(new RegExp(`^${event}(:\\S+)? hook [a-z ]+:`, 'gm'))) {
    if (index < done) continue;
    const rest = text.slice(index + lead.length);
    const fallback = rest.includes(WRAPPERS.reminder) ? rest.indexOf(WRAPPERS.reminder) : `${rest}\n\n`.indexOf('\n\n');
    done = index + lead.length + (lengthOfWords(rest, offered) || fallback);
    passages.push(text.slice(index, done).trim());
  }
  return passages.filter(passage => !NOTE_ON_CHANGED_FILE.test(passage));
}

/** What the event's hooks told Claude since it last spoke, with the words that Claude Code puts before it. */
export function wordsFor(event: string, conversation: JsonObject[] | undefined, messages: JsonObject[]): string[] {
  const offered = offeredBy(event, messages);
  const since = conversation?.slice(conversation.findLastIndex(({ role }) => role === 'assistant') + 1) ?? [];
  return since.flatMap(({ content }) => textsIn(content)).flatMap(text => passagesIn(text, event, offered));
}
