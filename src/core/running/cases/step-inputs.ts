import type { Configuration } from '../../configuration/configuration';
import { eventNamed } from '../../spec/events';
import type { JsonObject } from '../../spec/shape';
import { planRun } from '../dry-run/plan';
import { payloadFor, type Places } from '../dry-run/samples';
import { withFolders } from './placeholders';
import { eventOfStep, type Step } from './step';

/** What a step itself says of an event's input. The rest follows from the steps before it. */
export function inputOfStep({ prompt, tool, stop, input = {}, fails }: Step, event: string): JsonObject {
  if (prompt !== undefined) return { prompt };
  if (stop !== undefined) return { last_assistant_message: stop };
  if (tool === undefined) return input;
  return { tool_name: tool, tool_input: input, ...(event === 'PostToolUseFailure' && { error: fails }) };
}

/** The events on which a hook matches the step, if nothing blocks it. */
export function eventsWithHooks(
  step: Step,
  configuration: Configuration,
  places: Places,
  tryRegex: Parameters<typeof planRun>[4],
): string[] {
  const after = step.fails === undefined ? 'PostToolUse' : 'PostToolUseFailure';
  const files = configuration.hooks.map(({ source }) => source.path);
  return [eventOfStep(step), ...(step.tool === undefined ? [] : [after])].filter(name => {
    const event = eventNamed(name);
    if (!event) return false;
    const payload = payloadFor(event, withFolders(inputOfStep(step, name), places), places);
    const plan = planRun(event, configuration, { event: name, payload, with: files }, places, tryRegex);
    return plan.steps.some(({ skipped }) => !skipped);
  });
}
