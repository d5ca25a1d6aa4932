// The calls that a probe starts from, each with its rows.
import type { Reading } from '../../core/checking/code/reading';
import type { Configuration } from '../../core/configuration/configuration';
import { isPreset } from '../../core/guardrails/rules';
import { BadInput, preparePayload } from '../../core/running/dry-run/payload';
import { payloadFor } from '../../core/running/dry-run/samples';
import { CATALOGUE, DELETE_ROOT } from '../../core/running/probe/catalogue';
import { decoyFor } from '../../core/running/probe/decoy';
import type { ProbeStart } from '../../core/running/probe/follow-ups';
import { guardrailsOf } from '../../core/running/probe/hook-code';
import type { Trial } from '../../core/running/probe/result';
import { bash, type Row, type RowOptions, type Variant } from '../../core/running/probe/row';
import { rowsFor } from '../../core/running/probe/rows';
import { startsFromRules } from '../../core/editing/guardrails/probe-starts';
import type { EventSpec } from '../../core/spec/event-spec';
import type { JsonObject } from '../../core/spec/shape';
import { placesOn, type Machine } from '../machine';
import { onPath } from '../programs';

/** With no starting call, these find a hook that approves. */
const EVERYDAY = [
  bash('Show the status', 'git status'),
  bash('List a folder', 'ls'),
  bash('Run the tests', 'npm test'),
];

/** A row is tried in the same scratch project as its start, unless it names a branch of its own. */
function under(staging: Trial['condition'], row: Row): Row {
  if (!staging) return row;
  const control = row.control && { ...row.control, condition: { ...staging, ...row.control.condition } };
  return { ...row, condition: { ...staging, ...row.condition }, ...(control && { control }) };
}

/** The given call, or the guardrails' rules and the common hazards for a preset or any other guard. `probed` is the guards' code. */
export function planStarts(
  request: { configuration: Configuration; input?: JsonObject },
  event: EventSpec,
  probed: (Reading | undefined)[],
  shared: RowOptions,
  machine: Machine,
): { starts: ProbeStart[]; notes: string[] } {
  const { project } = request.configuration;
  const places = placesOn(machine, project, project);

  function start(input: JsonObject, about: Pick<Trial, 'family' | 'intent' | 'label' | 'condition'>): ProbeStart {
    const { family, intent, label, condition } = about;
    const payload = preparePayload(event, payloadFor(event, input, places), places);
    const call = { tool_name: String(payload.tool_name), tool_input: payload.tool_input as JsonObject };
    // A rule says itself whether it goes by the branch.
    const options = { ...shared, cwd: String(payload.cwd), ...(family === 'rule' && { branch: condition?.branch }) };
    const rows = (approves: boolean) => rowsFor(call, { ...options, approves }).map(row => under(condition, row));
    return {
      call: { family, intent, label, ...call, condition },
      ifStopped: intent === 'block' ? rows(false) : [],
      ifApproved: family === 'start' || intent === 'pass' ? rows(true) : [],
    };
  }

  function withDecoy(real: ProbeStart): ProbeStart[] {
    const { call } = real;
    const decoy = call.intent === 'block' && decoyFor(call);
    return decoy ? [real, { ...start({ ...request.input, ...decoy }, call), ifApproved: [], decoyOf: call }] : [real];
  }

  if (request.input) {
    if (!request.input.tool_input)
      throw new BadInput('A probe starts from a tool call, so the input needs "tool_name" and "tool_input".');
    const about = { family: 'start', intent: 'block', label: 'the starting call', condition: null } as const;
    return { starts: withDecoy(start(request.input, about)), notes: [] };
  }

  const listed = (intent: Row['intent'], { tool_name, tool_input, label }: Variant) =>
    start({ tool_name, tool_input }, { family: 'catalogue', intent, label, condition: null });
  const hazard = (entry: Variant) =>
    entry === DELETE_ROOT ? withDecoy(listed('block', entry)) : listed('block', entry);
  const guardrails = probed.flatMap(guardrailsOf);
  const { calls, notes } = startsFromRules(guardrails, !!onPath('git', machine.env));
  const isAllRules = calls.length > 0 && probed.every(reading => reading?.guardrails) && !guardrails.some(isPreset);
  const common = isAllRules ? [] : [...CATALOGUE.flatMap(hazard), ...EVERYDAY.map(entry => listed('pass', entry))];
  const ofRules = calls.flatMap(call =>
    withDecoy(start({ tool_name: call.tool_name, tool_input: call.tool_input }, call)),
  );
  const isNew = ({ call }: ProbeStart) =>
    call.intent === 'block' || !calls.some(({ tool_input }) => tool_input.command === call.tool_input.command);
  return { starts: [...ofRules, ...common.filter(isNew)], notes };
}
