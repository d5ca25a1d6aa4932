import { silencedBy } from '../../configuration/configuration';
import { hookName, type Draft, type Hook } from '../../configuration/hook';
import type { Mod } from '../../configuration/mod';
import { groupBy } from '../../group-by';
import { explainMismatch, mismatchOf, remedyFor } from '../../running/dry-run/filters';
import { modNames, modsAround } from '../../running/dry-run/mods';
import { eventNamed } from '../../spec/events';
import { plural } from '../../wording';
import { eventsOf, PROMPT_PATH, TOOL_CALL_PATH, type Call } from '../call';
import { safeText } from '../outcomes/outcome';
import { lineOf, type ExplainedCall, type HookOnCall } from './explain';
import { doubtAboutStart, loadedAs, whyNotLoaded } from './elsewhere';
import { widened, type Widening } from './near-miss';
import { isNearMiss, whyInactive, type Today } from './select';

/** Why one hook did or did not fire, over the latest calls. */
export interface Diagnosis {
  sentence: string;
  fix?: { label: string; done: string; intent: { kind: 'save'; id?: string; draft: Draft } };
  /** The latest call that it, or a copy of it, matched without leaving a record. */
  silentOn?: { id: string; hookId?: string };
}

type Seen = HookOnCall & { call: Call };

const FAILED = 'calls that failed, which PostToolUse never sees. PostToolUseFailure does';

const largestFirst = <T>(items: T[], keyOf: (item: T) => string) =>
  [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length);

function fixFor(hook: Hook, widening: Widening): Diagnosis['fix'] {
  const draft = {
    file: hook.source.path,
    event: hook.event,
    matcher: widening.matcher,
    handler: widened(hook, widening).written,
  };
  const done = safeText(
    `${hookName(hook)} ${widening.copy ? 'has a copy that matches' : 'matches'} those calls from here on.`,
  );
  return {
    label: safeText(widening.label),
    done,
    intent: { kind: 'save', id: widening.copy ? undefined : hook.id, draft },
  };
}

function ofNearMisses(groups: Seen[][]): string[] {
  return groups.slice(0, 2).map(group => {
    const count = group.length === 1 ? '1 was a near miss' : `${group.length} were near misses`;
    return `${count}: ${group[0]?.selection?.widening?.missed ?? FAILED}.`;
  });
}

function ofNotLoaded(seen: Seen[]): string[] {
  const unloaded = seen.filter(({ selection }) => selection?.notLoaded);
  const [commonest] = largestFirst(unloaded, ({ why }) => why)[0] ?? [];
  return commonest ? [`Skipped on ${unloaded.length} that it fits.`, commonest.why] : [];
}

function ofMatches(matches: Seen[], { otherStarts, places }: Today): unknown[] {
  const unrecorded = matches.filter(({ status }) => status !== 'ran');
  const silent = unrecorded.filter(({ absentFromLog }) => !absentFromLog);
  const [ran, absent] = [matches.length - unrecorded.length, unrecorded.length - silent.length];
  const earlier = unrecorded.filter(({ changedSince }) => changedSince).length;
  const whole = silent.length === 1 ? 'the match' : 'any match';
  const which = silent.length < matches.length ? `the other ${silent.length}` : whole;
  const doubt = silent
    .map(({ hook, call }) => hook && doubtAboutStart(hook, otherStarts.get(call.startedIn), places.project))
    .find(Boolean);
  return [
    ran > 0 && `A run is recorded for ${ran}.`,
    absent > 0 && `The debug log shows that it did not run on ${absent}.`,
    absent > earlier && 'Type /hooks in that session to see whether Claude Code has loaded it.',
    silent.length > 0 &&
      `There is no record for ${which}${doubt ? `. ${doubt}` : ', as when a hook succeeds silently.'}`,
    earlier > 0 &&
      `Its file has changed since ${earlier === unrecorded.length ? 'then' : `${earlier} of those`}, so it may not have matched at the time.`,
  ];
}

/** The commonest reason, among the calls that came closest. */
function usualReason(seen: Seen[]): string | undefined {
  const closest = [
    seen.filter(({ selection }) => selection?.fits),
    seen.filter(({ selection }) => !selection?.unrelated),
    seen,
  ].find(some => some.length > 0);
  const [usual] = largestFirst(closest ?? [], ({ why }) => why)[0] ?? [];
  const [selection, event] = [usual?.selection, eventNamed(usual?.event ?? '')];
  if (!usual || !selection || !event) return usual?.why;
  if (selection.mismatch) return explainMismatch(event, selection.mismatch, 'them');
  return selection.inactive ? whyInactive(selection.hook.source, usual.call, 'them') : usual.why;
}

/** An `if` where there is no tool call, or a matcher that fits none of the few values that its event has. */
function whyNeverSelected(hook: Hook, { places, tryRegex }: Today): string | undefined {
  const event = eventNamed(hook.event);
  if (!event || event.matcher?.tools) return undefined;
  const { field = '', values = [], open } = event.matcher ?? {};
  const payloads = open || values.length === 0 ? [{}] : values.map(value => ({ [field]: value }));
  const mismatches = payloads.flatMap(payload => mismatchOf(event, hook, payload, places, tryRegex) ?? []);
  const telling = mismatches.find(mismatch => remedyFor(event, mismatch)) ?? mismatches[0];
  return telling && mismatches.length === payloads.length ? explainMismatch(event, telling) : undefined;
}

function noRecord({ event }: Hook): string {
  if (event === 'Stop') return 'No run of it is recorded, though a transcript lists even a silent Stop hook.';
  return event === 'SessionEnd'
    ? 'No run of it is recorded, but only a session started with "claude --debug" records that event.'
    : 'No run of it is recorded, but a silent one leaves no trace in a transcript.';
}

/** For a hook whose event is not a call's. */
function ofOtherEvent(hook: Hook, latest: Call | undefined, today: Today, recordedRuns: number): unknown[] {
  const { condition } = hook.source;
  const runs = recordedRuns > 0 && `The outcomes hold ${plural(recordedRuns, 'run')} of it.`;
  const start = today.otherStarts.get(latest?.startedIn);
  if (start && !loadedAs(hook, start))
    return ['Skipped in the latest session.', whyNotLoaded(hook, start, today.places.project), runs];
  return [
    `Calls do not show when ${hook.event} fires.`,
    condition && `It applies only ${condition}.`,
    runs || noRecord(hook),
  ];
}

export const modsOverCalls = ({ configuration }: Today): Mod[] =>
  modsAround([...TOOL_CALL_PATH, 'UserPromptSubmit'], configuration);

/** `recordedRuns` counts its outcomes, which is all that is known of a hook whose event is not a call's. */
export function diagnose(hook: Hook, calls: readonly ExplainedCall[], today: Today, recordedRuns: number): Diagnosis {
  const never = hook.dropped ?? silencedBy(today.configuration.policy, hook.source) ?? whyNeverSelected(hook, today);
  const mods = never ? [] : modsAround([hook.event], today.configuration, [hook.source.path]);
  const byMod = mods.length > 0 && `In a session, ${modNames(mods)} may overrule it, or keep it from running.`;
  const say = (...parts: unknown[]) =>
    safeText([never && `It cannot fire. ${never}`, ...parts, byMod].filter(Boolean).join(' '));
  if (![...TOOL_CALL_PATH, ...PROMPT_PATH].includes(hook.event))
    return { sentence: never ? say() : say(...ofOtherEvent(hook, calls[0]?.call, today, recordedRuns)) };

  const noun = PROMPT_PATH.includes(hook.event) ? 'prompt' : 'call';
  const seen = calls
    .filter(({ call }) => eventsOf(call).includes(hook.event))
    .flatMap(({ call, hooks }) => {
      const own = lineOf(hook.id, hooks);
      return own ? { ...own, call } : [];
    });
  if (seen.length === 0) return { sentence: say(`This project's sessions hold no ${noun}s yet.`) };

  const matches = seen.filter(({ selection }) => !selection?.skipped);
  const byCopy = matches.filter(line => line.hook?.id !== hook.id).length;
  // A dry run would say nothing of a session that had the hook and did not run it.
  const silent = matches.find(({ status, changedSince }) => status === 'matched' || changedSince);
  const notLoaded = ofNotLoaded(seen);
  const near = seen.filter(({ selection }) => selection && isNearMiss(selection));
  const misses = largestFirst(near, ({ selection }) => selection?.widening?.missed ?? FAILED);
  const widening = misses.map(([first]) => first?.selection?.widening).find(Boolean);
  const isUnexplained = !never && matches.length + notLoaded.length + near.length === 0;
  return {
    sentence: say(
      `Matched ${matches.length} of the last ${plural(seen.length, noun)}${byCopy > 0 ? `, ${byCopy} through a copy of it` : ''}.`,
      ...notLoaded,
      ...ofNearMisses(misses),
      ...ofMatches(matches, today),
      isUnexplained && usualReason(seen),
    ),
    fix: widening && !hook.source.readOnly && !hook.dropped ? fixFor(hook, widening) : undefined,
    silentOn: silent && { id: silent.call.id, hookId: silent.hook?.id },
  };
}
