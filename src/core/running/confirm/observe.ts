import { shorten } from '../../wording';
import { endingOfCall } from './denials';
import { beginsOwnTurn, isHookResponse, type Recording } from './recording';
import type { Scene } from './scene';
import { wordsFor } from './words';

export interface StopPass {
  blocked: boolean;
  claudeSees: string[];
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
  /** Of a Stop whose first pass sent Claude back. */
  secondPass?: StopPass;
}

export const unknown = (why: string): Observation => ({ blocked: null, why, halted: false, claudeSees: [] });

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
  return { blocked: ending.blocked, byMod: ending.blocked ? undefined : ending.byMod, halted, claudeSees };
}

function observePrompt(scene: Scene, recording: Recording): Observation {
  const { turns, messages } = recording;
  if (turns[0]) return { blocked: false, halted: false, claudeSees: wordsFor(scene.event, turns[0], messages) };
  const byHook = scene.event === 'UserPromptSubmit' && messages.some(message => message.prevent_continuation === true);
  return byHook ? { blocked: true, halted: true, claudeSees: [] } : cutShort(scene, recording);
}

function observeStop(scene: Scene, recording: Recording): Observation {
  const { turns, messages } = recording;
  const passAfter = (turn: number): StopPass => ({
    blocked: turns.length > turn,
    claudeSees: wordsFor(scene.event, turns[turn], messages),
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
