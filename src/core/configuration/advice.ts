// The remedies that depend on the event, in the same words for rules and for dry runs.
import { answerToClaude, answerToUser, exit2Blocks, honours, objectingAnswer } from '../spec/answers';
import type { EventSpec } from '../spec/event-spec';
import { eventsTaking } from '../spec/events';
import { isTopLevelOutput } from '../spec/outputs';
import { own, type JsonObject } from '../spec/shape';
import { quote } from '../wording';

/** The whole answer, since Claude Code ignores or refuses a part of one. */
const written = (answer: JsonObject) => JSON.stringify(answer).replace(/(":|,)/g, '$1 ');

const sentences = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(' ');

/** Follows any advice that makes a hook block. */
export const withLoopWarning = (event: EventSpec, advice: string): string =>
  sentences(advice, event.loops && 'First let it pass when "stop_hook_active" is true, or it will loop.');

/** Undefined where nothing can be blocked. */
export function howToBlock(event: EventSpec): string | undefined {
  if (exit2Blocks(event)) return withLoopWarning(event, 'To block, exit 2 with the reason on stderr.');
  const answer = event.guard && objectingAnswer(event, '…');
  return answer && `To block, print ${written(answer)}.`;
}

/** How to have a text read without changing what happens: by Claude, or else by the user. */
export function howToBeHeard(event: EventSpec): string | undefined {
  const toClaude = answerToClaude(event, '…');
  if (toClaude) return `To tell Claude something, print ${written(toClaude)}.`;
  const toUser = answerToUser(event, '…');
  if (!toUser) return undefined;
  const onlyByBlocking = event.guard && event.exit2 === 'claude';
  return sentences(
    onlyByBlocking && `Claude can be told something only by a block, and then ${event.guard?.blocked}.`,
    `To tell the user, print ${written(toUser)}.`,
  );
}

const DECIDING = ['decision', 'permissionDecision'];

/** For a field that the event has no use for, with the way to do what it was meant for. */
export function ignoredOutput(event: EventSpec, field: string, shown = quote(field)): string {
  const instead = field === 'additionalContext' ? howToBeHeard(event) : DECIDING.includes(field) && howToBlock(event);
  return sentences(`${event.name} ignores ${shown}.`, instead);
}

export interface Misplaced {
  message: string;
  /** It would take effect at the other level. */
  movable?: boolean;
}

/** What is wrong with the place or the event of one field in an answer. */
export function whyMisplaced(event: EventSpec, field: string, nested: boolean): Misplaced | undefined {
  const isSpecific = !!own(event.outputs ?? {}, field);
  const isAtItsLevel = nested ? isSpecific : isTopLevelOutput(field);
  const isHonoured = honours(event, field);
  if (isAtItsLevel && (isHonoured || field !== 'additionalContext')) return undefined;
  if (!isHonoured) {
    const isKnown = isTopLevelOutput(field) || eventsTaking(field).length > 0;
    return isKnown && (isSpecific || (field !== 'content' && field !== 'action'))
      ? { message: ignoredOutput(event, field) }
      : undefined;
  }
  if (nested) {
    const advice = `${quote(field)} is ignored inside "hookSpecificOutput". Put it at the top level.`;
    return { message: field === 'decision' ? withLoopWarning(event, advice) : advice, movable: true };
  }
  const lead = `${quote(field)} is ignored at the top level.`;
  if (event.stdout === 'path') return { message: `${lead} A command prints the path alone, as its last line.` };
  if (event.loops) return { message: sentences(lead, howToBeHeard(event)) };
  return {
    message: `${lead} Put it inside "hookSpecificOutput", with "hookEventName": "${event.name}".`,
    movable: true,
  };
}
