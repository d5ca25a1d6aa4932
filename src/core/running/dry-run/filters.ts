import { basename } from 'pathe';
import type { Hook } from '../../configuration/hook';
import { ifRuleMatches } from '../../configuration/matching/if-rule';
import { matchingValues, parseMatcher, type RegexTester } from '../../configuration/matching/matcher';
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { isObject, own, type JsonObject } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { nearestName, quote } from '../../wording';
import type { Places } from './samples';

export const workingFolder = ({ cwd }: JsonObject, project: string): string =>
  typeof cwd === 'string' ? cwd : project;

/** The payload's value that matchers are compared with. */
export function matchedValue({ matcher }: EventSpec, payload: JsonObject): string | undefined {
  const value = matcher && payload[matcher.field];
  if (typeof value !== 'string') return undefined;
  return matcher?.basename ? basename(value) : value;
}

/** The filter that keeps a hook from firing. */
export type Mismatch = { matcher: string; value: string; isTooSlow: boolean } | { rule: string };

export function mismatchOf(
  event: EventSpec,
  hook: Hook,
  payload: JsonObject,
  places: Places,
  tryRegex: RegexTester,
): Mismatch | undefined {
  const value = matchedValue(event, payload);
  if (event.matcher && hook.matcher && value) {
    const matched = matchingValues(hook.matcher, [value], event.matcher, tryRegex);
    if (!matched?.length) return { matcher: hook.matcher, value, isTooSlow: !matched };
  }

  const rule = hook.written.if;
  if (typeof rule !== 'string' || rule === '') return undefined;
  if (!isToolEvent(event)) return { rule };
  const call = { tool: value ?? '', input: isObject(payload.tool_input) ? payload.tool_input : {} };
  const fires = ifRuleMatches(rule, call, { ...places, cwd: workingFolder(payload, places.project) });
  return fires ? undefined : { rule };
}

/** How to mend a matcher that nearly fits. */
export function remedyFor(event: EventSpec, mismatch: Mismatch): string | undefined {
  if ('rule' in mismatch) return undefined;
  const { matcher, value } = mismatch;
  const parsed = parseMatcher(matcher, event.matcher ?? {});
  const slip = parsed.kind === 'names' && nearestName(value, parsed.names);
  if (slip) {
    const isInputsSlip = own(TOOL_INPUTS, slip) && slip.toLowerCase() === value.toLowerCase();
    return `Names must match exactly, and case counts: write ${isInputsSlip ? `${quote(slip)} in the input` : quote(value)}.`;
  }
  return matcher.startsWith(`${value}(`)
    ? 'A matcher sees only the name: put the pattern in the handler\'s "if".'
    : undefined;
}

export function explainMismatch(event: EventSpec, mismatch: Mismatch, calls = 'this call'): string {
  if ('rule' in mismatch)
    return isToolEvent(event)
      ? `Its "if" rule ${quote(mismatch.rule)} does not match ${calls}.`
      : `A hook with "if" never runs on ${event.name}, which is not a tool call.`;
  const [start, value] = [`The matcher ${quote(mismatch.matcher)}`, quote(mismatch.value)];
  if (mismatch.isTooSlow) return `${start} takes too long to try on ${value}.`;
  if (parseMatcher(mismatch.matcher, event.matcher ?? {}).kind === 'broken')
    return `${start} is not a valid regular expression, so it matches nothing.`;
  return `${start} does not match the ${event.matcher?.noun} ${value}. ${remedyFor(event, mismatch) ?? ''}`.trim();
}
