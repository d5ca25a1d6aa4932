import { valueAt, type JsonObject } from '../../spec/shape';
import { shorten } from '../../wording';
import { jsonObjectIn } from '../dry-run/read-output';
import { endingOfCall } from './denials';
import { endingsAfter, type HookEnding } from './hook-endings';
import { beginsOwnTurn, isHookResponse, textsIn, type Recording } from './recording';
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

function observeCall(scene: Scene, recording: Recording): Observation {
  const ending = endingOfCall(recording);
  if (!ending) return cutShort(scene, recording);
  if (ending.blocked === null) return unknown(ending.why);
  const halted = stoppedByHook(recording);
  const context = wordsFor(scene.event, recording.turns.at(-1), recording.messages);
  const claudeSees = halted ? [] : [...(ending.blocked ? [ending.told.trim()] : []), ...context];
  const byMod = ending.blocked ? undefined : ending.byMod;
  return { blocked: ending.blocked, byMod, halted, claudeSees, endings: endingsAfter(1, scene, recording) };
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
function interference({ event, prompts }: Scene, recording: Recording): string | undefined {
  const { messages } = recording;
  const responses = (name: string) => messages.filter(message => isHookResponse(message, name));
  if (messages.some(beginsOwnTurn)) return 'a SessionStart hook began a turn of its own, with "initialUserMessage".';
  // That event does not fire once a PreToolUse hook has ended the turn.
  if (event === 'PreToolUse' && stoppedByHook(recording) && responses('PostToolBatch').length > 0)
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
  return why ? unknown(why) : seen;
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
  return passages;
}

/** What the event's hooks told Claude since it last spoke, with the words that Claude Code puts before it. */
export function wordsFor(event: string, conversation: JsonObject[] | undefined, messages: JsonObject[]): string[] {
  const offered = offeredBy(event, messages);
  const since = conversation?.slice(conversation.findLastIndex(({ role }) => role === 'assistant') + 1) ?? [];
  return since.flatMap(({ content }) => textsIn(content)).flatMap(text => passagesIn(text, event, offered));
}
