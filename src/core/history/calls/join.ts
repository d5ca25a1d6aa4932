import { groupBy } from '../../group-by';
import type { Outcome } from '../outcomes/outcome';
import type { Call } from '../call';
import { PROMPT_PATH } from './events';

/** A record that only its time ties to a prompt must be this close to it. */
const PROMPT_REACH_MS = 60_000;

function nearest(calls: readonly Call[], { time }: Outcome, reach = Infinity): Call | undefined {
  const distance = (call: Call) => Math.abs(Date.parse(call.time) - Date.parse(time));
  return calls.filter(call => distance(call) <= reach).sort((a, b) => distance(a) - distance(b))[0];
}

/** In a transcript, a prompt's outcomes follow its line. Their times may come before its own. */
function promptOf(outcome: Outcome, prompts: readonly Call[]): Call | undefined {
  const { origin, background, session } = outcome;
  if (background || !origin) return undefined;
  const ofSession = prompts.filter(prompt => prompt.session === session);
  const ofFile = ofSession.filter(prompt => prompt.origin.file === origin.file);
  // A session that was resumed as a copy has the same lines in two files.
  if (ofFile.length === 0) return nearest(ofSession, outcome, PROMPT_REACH_MS);
  const before = ofFile.filter(prompt => prompt.origin.offset <= origin.offset);
  return before.sort((a, b) => b.origin.offset - a.origin.offset)[0];
}

/** The outcomes of each call, by its id. */
export function outcomesByCall(
  calls: readonly Call[],
  outcomes: readonly Outcome[],
): Map<string | undefined, Outcome[]> {
  const byToolUse = groupBy(calls, ({ toolUseId }) => toolUseId);
  const oldest = Date.parse(calls.at(-1)?.time ?? '') - PROMPT_REACH_MS;
  const callOf = (outcome: Outcome) => {
    if (PROMPT_PATH.includes(outcome.event)) return promptOf(outcome, byToolUse.get(undefined) ?? []);
    return outcome.toolUseId ? nearest(byToolUse.get(outcome.toolUseId) ?? [], outcome) : undefined;
  };
  const recent = outcomes.filter(({ time }) => Date.parse(time) >= oldest);
  return groupBy(recent, outcome => callOf(outcome)?.id);
}
