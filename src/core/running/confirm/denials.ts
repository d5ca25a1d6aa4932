// Without the stand-in, Hookwright denies every call, and of several denials Claude is told only the last. This tells a
// hook's from ours. No mod is loaded in such a session.
import { valueAt, type JsonObject } from '../../spec/shape';
import { shorten } from '../../wording';
import {
  AFTER_DENIAL,
  callbackOf,
  CALLBACKS,
  isHookResponse,
  textsIn,
  toolResultIn,
  WENT_PAST,
  type Recording,
} from './recording';

/** A hook that is quicker than Hookwright is so by chance, and the call is sent again. A busy machine needs several tries. */
const MOST_TRIES = 12;

/** One sending of the call. */
interface Try {
  /** Claude Code asked for Hookwright's denial, and waited for it. */
  held: boolean;
  responses: JsonObject[];
  /** Those that may have come before Hookwright's denial. */
  early: JsonObject[];
  /** What Claude was told. */
  told: string;
  refused: boolean;
}

export type CallEnding = { blocked: true; told: string } | { blocked: false } | { blocked: null; why: string };

function triesIn(recording: Recording): Try[] {
  const messages = recording.messages.slice(recording.callSentAt);
  const tries: Try[] = [];
  let start = 0;
  for (const [index, message] of messages.entries()) {
    const result = toolResultIn(message);
    if (!result) continue;
    const during = messages.slice(start, index);
    const marker = `${AFTER_DENIAL} ${tries.length + 1}`;
    const denied = during.findIndex(other => valueAt(other, 'response.request_id') === marker);
    const responses = during.filter(other => isHookResponse(other, 'PreToolUse'));
    tries.push({
      held:
        during.some(other => callbackOf(other) === CALLBACKS.barrier) &&
        !during.some(({ type }) => type === 'control_cancel_request'),
      responses,
      early: responses.filter(response => denied < 0 || during.indexOf(response) < denied),
      told: textsIn(result.content).join('\n'),
      refused: result.is_error === true,
    });
    start = index + 1;
  }
  return tries;
}

export function mayDeny({ outcome, exit_code, output }: JsonObject, { failureBlocks }: Recording): boolean {
  return exit_code === 2 || /"(deny|block)"/.test(String(output)) || (failureBlocks && outcome !== 'success');
}

const isCovered = ({ told, early }: Try, recording: Recording) =>
  told.includes(recording.mark) && early.some(response => mayDeny(response, recording));

/** Hookwright's denial came last, and may have covered a hook's. */
export function needsAnotherTry(recording: Recording): boolean {
  const tries = triesIn(recording);
  const last = tries.at(-1);
  return !!last && isCovered(last, recording) && tries.length < MOST_TRIES;
}

/** A hook that keeps state may answer a second try differently, which then says nothing of the first. */
const endings = ({ responses }: Try, recording: Recording) =>
  responses
    .map(response => JSON.stringify([response.exit_code, mayDeny(response, recording)]))
    .sort()
    .join();

/** Undefined when the call was never sent. Throws if Claude Code reports it as done. */
export function endingOfCall(recording: Recording): CallEnding | undefined {
  const tries = triesIn(recording);
  const [first, last] = [tries[0], tries.at(-1)];
  if (!first || !last) return undefined;
  const unknown = (why: string) => ({ blocked: null, why });
  if (tries.some(({ refused }) => !refused)) throw new Error(WENT_PAST);

  const words = last.told.replace(/<\/?tool_use_error>/g, '');
  // Managed hooks go first, and after a denial of theirs no other hook is asked.
  if (!last.held && !/^PreToolUse:\S+ hook error:/.test(words)) {
    const when = last.responses.length === 0 ? 'before it asked any hook' : 'and not for a hook';
    return unknown(`Claude Code refused the call by itself, ${when}. It said: "${shorten(words, 300)}"`);
  }
  if (isCovered(last, recording) || endings(first, recording) !== endings(last, recording))
    return unknown("a hook answered before Hookwright's own denial, which hides that answer.");
  if (!last.told.includes(recording.mark)) return { blocked: true, told: last.told };
  if (last.responses.some(({ stdout }) => /"permissionDecision"\s*:\s*"defer"/.test(String(stdout))))
    return unknown('a hook answered "defer", which Hookwright\'s own denial outranks.');
  return { blocked: false };
}
