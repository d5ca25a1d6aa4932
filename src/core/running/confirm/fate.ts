// What became of a call that the stand-in held, once hooks, mods, permission rules and the mode had their say.
import { decidesToolCalls } from '../../configuration/mod';
import { isObject, objectsIn, valueAt, type JsonObject } from '../../spec/shape';
import { quote, shorten } from '../../wording';
import type { Proceeds } from '../dry-run/proceeds';
import type { CallNotes } from './barrier';
import {
  isPermissionPrompt,
  isWithdrawn,
  STAND_IN_FAILED,
  textsIn,
  toolResultIn,
  WENT_PAST,
  type Recording,
} from './recording';

export interface Fate {
  proceeds: Proceeds;
  /** What the tool would have got, or the person been asked about. */
  toolInput: JsonObject | null;
  /** Where Claude Code says so. */
  refusedBy?: 'hook' | 'rule' | 'mode' | 'mod';
  /** The same in words, with the reason for an `unknown`. */
  fate?: string;
}

export interface HeldCall extends Fate {
  /** Why its fate is not known. */
  why?: string;
  /** The last step that the call came to. At `start`, no hook has been asked. */
  reached: 'start' | 'hooks' | 'prompt' | 'tool';
  /** It came to a permission prompt, whoever then answered. */
  prompted: boolean;
  /** The tool's result or error, as Claude read it. */
  told: string;
  failed: boolean;
  /** The tool's own record of its result. */
  result: unknown;
}

/** For where the reason is given already. */
export const UNKNOWN_FATE: Fate = { proceeds: 'unknown', toolInput: null };

export const unknownFate = (why: string): Fate => ({
  ...UNKNOWN_FATE,
  fate: `Whether the call would run is not known: ${why}`,
});

const unknownFor = (why: string): Fate & { why: string } => ({ ...unknownFate(why), why });

export const refused = (refusedBy: Fate['refusedBy'], who: string): Fate => ({
  proceeds: 'no',
  toolInput: null,
  refusedBy,
  fate: `The call would be refused by ${who}.`,
});

interface Evidence {
  notes: CallNotes;
  /** Those since the call was sent. */
  messages: JsonObject[];
  told: string;
  /** What Claude Code adds to the tool's result about how it came about. */
  meta: JsonObject;
}

/** For a call that came neither to a prompt nor to the tool. */
function refusalOf({ notes: { endedBy, check = {} }, messages, told, meta }: Evidence): Fate {
  const reason = messages.find(({ subtype }) => subtype === 'permission_denied')?.decision_reason_type;
  const denied = check.decision === 'deny';
  const mod = endedBy ?? (denied ? check.mod : undefined);
  if (mod) return refused('mod', `the mod ${quote(mod)}`);
  if (messages.some(({ terminal_reason }) => terminal_reason === 'tool_deferred'))
    return { ...refused('hook', 'a hook'), fate: 'The call would be put off by a hook that answers "defer".' };
  if (denied && check.rule) return refused('rule', `the permission rule ${quote(check.rule)}`);
  // Managed hooks go first, and after a denial of theirs the stand-in hears nothing.
  if ((denied && check.hook) || meta.refused_by === 'hook' || /^PreToolUse:\S+ hook error:/.test(told))
    return refused('hook', 'a hook');
  if (meta.refused_by === 'rule' || told.includes('is disabled for this session'))
    return refused('rule', 'a permission rule');
  if (reason === 'mode') return refused('mode', 'the permission mode');
  if (reason === 'classifier') return unknownFor('auto mode leaves it to a real model.');
  const said = `It said: "${shorten(told.replace(/<\/?tool_use_error>/g, ''), 300)}"`;
  if (denied) return { ...refused(undefined, 'Claude Code'), fate: `Claude Code would refuse the call. ${said}` };
  const when = check.decision ? 'and not for a hook' : 'before it asked any hook';
  return unknownFor(`Claude Code refused the call by itself, ${when}. ${said}`);
}

function fateOf(evidence: Evidence): Fate {
  const { notes, messages } = evidence;
  const { input, check = {} } = notes;
  const prompt = messages.find(isPermissionPrompt);
  const who = check.mod ? `the mod ${quote(check.mod)}` : check.rule && `the permission rule ${quote(check.rule)}`;
  if (prompt && !isWithdrawn(prompt, messages)) {
    const asked = valueAt(prompt, 'request.input');
    const cause = who ?? (check.hook && 'a hook');
    const fate = `You would be asked about the call${cause ? `, because of ${cause}` : ''}.`;
    return { proceeds: 'asks', toolInput: input ?? (isObject(asked) ? asked : null), fate };
  }
  if (!input) return prompt ? refused('hook', 'a PermissionRequest hook') : refusalOf(evidence);
  const approver = prompt ? 'a PermissionRequest hook' : (who ?? (check.hook && 'a hook'));
  const fate = `The call would run without asking you${approver ? `, approved by ${approver}` : ''}.`;
  return { proceeds: 'yes', toolInput: input, fate };
}

/**
 * Undefined when the call was never sent. Throws if Claude Code reports it as done, and neither the stand-in nor another
 * mod can have said so.
 */
export function heldCall(recording: Recording, notes: CallNotes): HeldCall | undefined {
  const messages = recording.messages.slice(recording.callSentAt);
  const ending = messages.find(toolResultIn);
  if (!ending && !messages.some(({ terminal_reason }) => terminal_reason === 'tool_deferred')) return undefined;
  const block = ending && toolResultIn(ending);
  const [told, failed] = [textsIn(block?.content).join('\n'), !block || block.is_error === true];
  const prompted = messages.some(isPermissionPrompt);
  const seen = { told, failed, prompted, result: ending?.tool_use_result };
  const untold = (why: string): HeldCall => ({ ...seen, ...unknownFor(why), reached: 'start' });

  if (!failed && !notes.input) {
    if (!recording.mods.some(decidesToolCalls)) throw new Error(WENT_PAST);
    const mod = notes.endedBy ? `the mod ${quote(notes.endedBy)}` : 'a mod';
    const fate = `The tool would not run: ${mod} answers in its place.`;
    return { ...seen, ...refused('mod', mod), fate, reached: 'start' };
  }
  if (told.includes(STAND_IN_FAILED)) return untold("Hookwright's stand-in for the tool failed, and ended the call.");
  if (told.includes(recording.mark) && !notes.input && !prompted)
    return untold('Hookwright denied a call that its stand-in did not hold, such as one that a mod makes by itself.');

  const fate = fateOf({ notes, messages, told, meta: objectsIn(ending?.tool_result_meta)[0] ?? {} });
  const wasChecked = !!notes.check || fate.refusedBy === 'hook' || fate.refusedBy === 'mod';
  return { ...seen, ...fate, reached: notes.input ? 'tool' : prompted ? 'prompt' : wasChecked ? 'hooks' : 'start' };
}
