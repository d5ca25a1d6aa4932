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

/** Why the hook's matcher or `if` keeps it from firing on this payload. */
export function whyFilteredOut(
  event: EventSpec,
  hook: Hook,
  payload: JsonObject,
  places: Places,
  tryRegex: RegexTester,
): string | undefined {
  const value = matchedValue(event, payload);
  if (event.matcher && hook.matcher && value) {
    const matched = matchingValues(hook.matcher, [value], event.matcher, tryRegex);
    if (!matched) return `The matcher ${quote(hook.matcher)} takes too long to try on ${quote(value)}.`;
    if (matched.length === 0) return mismatch(event, hook.matcher, value);
  }

  const rule = hook.written.if;
  if (typeof rule !== 'string' || rule === '') return undefined;
  if (!isToolEvent(event)) return `A hook with "if" never runs on ${event.name}, which is not a tool call.`;
  const call = { tool: value ?? '', input: isObject(payload.tool_input) ? payload.tool_input : {} };
  const fires = ifRuleMatches(rule, call, { ...places, cwd: workingFolder(payload, places.project) });
  return fires ? undefined : `Its "if" rule ${quote(rule)} does not match this call.`;
}

function mismatch(event: EventSpec, matcher: string, value: string): string {
  const parsed = parseMatcher(matcher, event.matcher ?? {});
  const start = `The matcher ${quote(matcher)}`;
  if (parsed.kind === 'broken') return `${start} is not a valid regular expression, so it matches nothing.`;
  const slip = parsed.kind === 'names' && nearestName(value, parsed.names);
  const isInputsSlip = slip && own(TOOL_INPUTS, slip) && slip.toLowerCase() === value.toLowerCase();
  const hint = slip
    ? ` Names must match exactly, and case counts: write ${isInputsSlip ? `${quote(slip)} in the input` : quote(value)}.`
    : matcher.startsWith(`${value}(`)
      ? ' A matcher sees only the name: put the pattern in the handler\'s "if".'
      : '';
  return `${start} does not match the ${event.matcher?.noun} ${quote(value)}.${hint}`;
}
