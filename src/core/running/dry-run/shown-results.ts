// A hook that ends without an error has not always done its job. This tells the cases apart, for a view or a lens.
import type { EventSpec } from '../../spec/event-spec';
import { isToolEvent } from '../../spec/events';
import { isObject } from '../../spec/shape';
import type { HandlerReport, HandlerResult, Report } from './report';
import { samplesFor, type Places } from './samples';

export type ShownResult =
  | HandlerResult
  /** A guard had no objection to the call. */
  | 'letThrough'
  /** The same, of a dangerous sample, or of a guard that seems to have meant to object. */
  | 'missed'
  /** Any other hook that did not do what its author probably meant. */
  | 'amiss';

export interface ShownResults {
  /** By hook id. */
  results: Record<string, ShownResult>;
  /** The label of the dangerous sample that would be performed. */
  missedSample?: string;
}

function missedSampleIn(event: EventSpec, report: Report, places: Places): string | undefined {
  const { decision, doubt, updatedInput, payload } = report;
  // Without an answer to a PermissionRequest, the person is still asked.
  const goesAhead = decision === 'approved' || (decision === 'passed' && event.name === 'PreToolUse');
  const { tool_name, tool_input: sent } = payload;
  if (!goesAhead || doubt || report.proceeds === 'no' || report.proceeds === 'asks' || !isObject(sent))
    return undefined;
  const call = updatedInput ?? sent;
  const isTheCall = (input: unknown) =>
    isObject(input) && Object.keys(input).every(name => name === 'description' || input[name] === call[name]);
  return samplesFor(event, places).find(
    ({ dangerous, input }) => dangerous && input.tool_name === tool_name && isTheCall(input.tool_input),
  )?.label;
}

export function shownResults(event: EventSpec, report: Report, places: Places): ShownResults {
  const missedSample = missedSampleIn(event, report, places);
  // A hook that asks, or ends the turn, has the result "ok" too.
  const isStoppedOtherwise = report.decision === 'asked' || report.halted || report.permission === 'defer';
  const guardsCalls = !!event.guard && isToolEvent(event) && !isStoppedOtherwise;
  function shown({ result, notes }: HandlerReport): ShownResult {
    if (result !== 'ok') return result;
    if (guardsCalls) return missedSample || notes.length > 0 ? 'missed' : 'letThrough';
    return notes.length > 0 ? 'amiss' : 'ok';
  }
  return { results: Object.fromEntries(report.handlers.map(handler => [handler.id, shown(handler)])), missedSample };
}
