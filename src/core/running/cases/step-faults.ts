import { misfits } from '../../configuration/misfit';
import { child, type Node } from '../../configuration/tree';
import { eventNamed } from '../../spec/events';
import { own } from '../../spec/shape';
import { TOOL_INPUTS } from '../../spec/tools';
import { EXPECTATION, LISTS } from './case-shape';
import { at, inputFault, pathFault, strayInput, unknownKey, type Fault } from './field-faults';
import { MOST_STEPS, STEP_FIELDS, STEP_KINDS, type Step } from './step';

function callFault(node: Node, tool: string, { input = {}, result, fails }: Step): Fault | undefined {
  if (result !== undefined && fails !== undefined)
    return at(node, ['fails'], 'A call has a "result" or "fails", not both.');
  const spec = own(TOOL_INPUTS, tool);
  if (!spec) return undefined;
  const slip = strayInput(child(node, 'input'), spec.fields, `of ${tool}'s input`, undefined, spec.required);
  const [misfit] = misfits(input, spec.fields, spec.required, ['input']);
  return slip ?? (misfit && at(node, misfit.path, misfit.message));
}

function stepFault(node: Node): Fault | undefined {
  const step = node.value as Step;
  const stray =
    unknownKey(node, STEP_FIELDS) ?? unknownKey(child(node, 'expect'), EXPECTATION) ?? pathFault(node, step);
  if (stray) return stray;
  const [kind, second] = STEP_KINDS.filter(name => name in step);
  if (!kind || second)
    return at(node, second ? [second] : [], 'A step needs exactly one of "prompt", "tool", "stop" and "event".');
  if (step.tool !== undefined) return callFault(node, step.tool, step);
  const needless = ['result', 'fails', ...(kind === 'event' ? [] : ['input'])].find(name => name in step);
  if (needless) return at(node, [needless], `"${needless}" does not go with "${kind}".`);
  const event = eventNamed(step.event ?? '');
  return event && inputFault(event, node, { name: '', event: event.name, input: step.input, expect: {} });
}

export function stepsFault(node: Node): Fault | undefined {
  const misplaced = ['event', 'input', 'expect', 'tool', ...LISTS].find(name => child(node, name));
  if (misplaced) return at(node, [misplaced], `"${misplaced}" does not go with "steps". Each step says its own.`);
  const steps = child(node, 'steps')?.items ?? [];
  if (steps.length === 0) return at(node, ['steps'], '"steps" is empty, so nothing is tested.');
  if (steps.length > MOST_STEPS)
    return at(node, ['steps'], `A case may have ${MOST_STEPS} steps, and this has ${steps.length}. Split it.`);
  for (const [index, step] of steps.entries()) {
    const found = stepFault(step);
    if (found) return { ...found, fault: `Step ${index + 1}: ${found.fault}` };
  }
  return undefined;
}
