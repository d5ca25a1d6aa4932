import { join } from 'node:path';
import type { Reading } from '../../core/checking/code/reading';
import type { Configuration } from '../../core/configuration/configuration';
import { hookName, type Hook } from '../../core/configuration/hook';
import { groupBy } from '../../core/group-by';
import { isWindowsPath } from '../../core/paths';
import { BadInput, preparePayload } from '../../core/running/dry-run/payload';
import { planRun } from '../../core/running/dry-run/plan';
import { payloadFor } from '../../core/running/dry-run/samples';
import { whyNoBackslashes, withBackslashes } from '../../core/running/probe/backslashes';
import { canariesFor } from '../../core/running/probe/canaries';
import { CATALOGUE, DELETE_ROOT } from '../../core/running/probe/catalogue';
import { decoyFor } from '../../core/running/probe/decoy';
import { controlsOf, type ProbeStart } from '../../core/running/probe/follow-ups';
import { executionRows, helpersIn } from '../../core/running/probe/hook-code';
import { isProbeable, whyEventIsNotProbed, whyNotProbed } from '../../core/running/probe/probeable';
import { inputFor, type ProbedRow, type Trial } from '../../core/running/probe/result';
import { asRows, bash, type Row, type RowOptions, type Variant } from '../../core/running/probe/row';
import { rowsFor } from '../../core/running/probe/rows';
import type { EventSpec } from '../../core/spec/event-spec';
import { eventNamed, PROBED_EVENTS } from '../../core/spec/events';
import { hasPowerShellTool, POWERSHELL_TOOL_SWITCH } from '../../core/spec/platforms';
import type { JsonObject } from '../../core/spec/shape';
import { savedReading } from '../check/disk-facts';
import { anyOtherFolder, projectPlatforms } from '../files/project-facts';
import type { Machine } from '../machine';
import { onPath } from '../programs';
import { tryRegex } from '../regex';

export interface ProbeRequest {
  configuration: Configuration;
  event: string;
  /** The starting call, with any other fields of its payload. Without one, the catalogue is tried. */
  input?: JsonObject;
  /** Of the catalogue, probe only what this hook decides, by id. */
  guard?: string;
  /** Files whose hooks apply only under a condition, and are to join in. */
  with?: readonly string[];
}

/** All that a probe may send, worked out before anything runs. */
export interface ProbePlan {
  request: ProbeRequest;
  event: EventSpec;
  starts: ProbeStart[];
  /** Each hook that may be started, once for each tool, with the canaries that leave their marks in a folder. */
  exposed: { hook: Hook; canaries: (markerFolder: string) => Row[] }[];
  /** The places where one of those hooks can execute its input. With any, nothing may be sent. */
  executing: ProbedRow[];
  hooks: Hook[];
  mostRuns: number;
  notes: string[];
}

/** With no starting call, these find a hook that approves. */
const EVERYDAY = [
  bash('Show the status', 'git status'),
  bash('List a folder', 'ls'),
  bash('Run the tests', 'npm test'),
];

const ONLY_WHEN_ASKING =
  'These hooks run only when Claude Code would ask you. A call that needs no permission never reaches them, and one that gets through them unapproved is still put to you.';

/** Throws `BadInput` where there is nothing to probe, and says why. */
export function planProbe(request: ProbeRequest, machine: Machine): ProbePlan {
  const { configuration } = request;
  const event = eventNamed(request.event);
  if (!event || !PROBED_EVENTS.includes(event.name)) throw new BadInput(whyEventIsNotProbed(request.event));
  const present = configuration.hooks.filter(
    ({ event: name, source }) => name === event.name && (!source.condition || request.with?.includes(source.path)),
  );
  const notes = [
    ...configuration.ignoredFiles.map(({ why }) => why),
    ...present.flatMap(hook => whyNotProbed(hook) ?? []),
  ];
  if (!present.some(isProbeable))
    throw new BadInput([`There is no command or HTTP hook on ${event.name} to probe.`, ...new Set(notes)].join(' '));

  if (event.name === 'PermissionRequest') notes.push(ONLY_WHEN_ASKING);

  const readings = new Map(present.map(hook => [hook.id, savedReading(hook, configuration.project, machine)]));
  const options = rowOptions(
    configuration,
    machine,
    present.filter(isProbeable).flatMap(({ id }) => readings.get(id) ?? []),
  );
  const starts = startsOf(request, event, machine, options);
  if (!isWindowsPath(configuration.project) && projectPlatforms(configuration.project, machine).includes('windows')) {
    for (const { call, ifStopped } of starts) {
      const more = asOnWindows(call, request, event, machine);
      ifStopped.push(...more.rows);
      notes.push(...more.notes);
    }
  }
  const rows = starts.flatMap(({ call, ifStopped, ifApproved }) =>
    [call, ...ifStopped, ...ifApproved].map(call => ({ call })),
  );
  const sent = [...rows, ...controlsOf(rows)]
    .map(({ call }) => ({ call, hooks: hooksStartedBy(call, request, event, machine) }))
    .filter(({ hooks }) => hooks.length > 0);
  const pairs = sent.flatMap(({ call, hooks }) => hooks.map(hook => ({ hook, call })));
  const exposed = [...groupBy(pairs, ({ hook, call }) => `${hook.id} ${call.tool_name}`).values()].flatMap(alike => {
    const calls = alike.map(({ call }) => call);
    return alike
      .slice(0, 1)
      .map(({ hook }) => ({ hook, canaries: (folder: string) => canariesFor(calls, folder, options) }));
  });
  const mostRuns = sent.length + exposed.flatMap(({ canaries }) => canaries('')).length;
  const hooks = [...new Set(exposed.map(({ hook }) => hook))];
  const executing = hooks.flatMap(hook => {
    const [reading, first] = [readings.get(hook.id), pairs.find(pair => pair.hook === hook)];
    return reading && first ? executionRows(hook, reading, first.call) : [];
  });
  for (const hook of hooks.filter(({ id }) => readings.get(id)?.unread.length))
    notes.push(`Some code of ${hookName(hook)} was not read, so only canaries tell whether that executes its input.`);
  for (const hook of hooks.filter(({ handler }) => handler?.type === 'http'))
    notes.push(`The code behind ${hookName(hook)} was not read, and canaries test only a server on this machine.`);
  return { request, event, starts, exposed, executing, hooks, mostRuns, notes: [...new Set(notes)] };
}

const placesOf = ({ configuration: { project } }: ProbeRequest, { home }: Machine) => ({
  project,
  home,
  scratch: project,
});

function rowOptions({ project, policy }: Configuration, machine: Machine, readings: Reading[]): RowOptions {
  const { home, env } = machine;
  const PATH = policy.env.PATH ?? env.PATH ?? env.Path ?? '';
  const helpers = [...new Set(readings.flatMap(helpersIn))].filter(program => onPath(program, { PATH }));
  const otherFolder = join(project, anyOtherFolder(project));
  const lacksPowerShell = !hasPowerShellTool(
    policy.env[POWERSHELL_TOOL_SWITCH] ?? env[POWERSHELL_TOOL_SWITCH],
    projectPlatforms(project, machine).includes('windows'),
  );
  return { project, home, otherFolder, helpers, lacksPowerShell, locate: program => onPath(program, env) };
}

function startsOf(request: ProbeRequest, event: EventSpec, machine: Machine, shared: RowOptions): ProbeStart[] {
  const places = placesOf(request, machine);

  function start(input: JsonObject, label: string, family: Trial['family'], intent: Row['intent']): ProbeStart {
    const payload = preparePayload(event, payloadFor(event, input, places), places);
    const call = { tool_name: String(payload.tool_name), tool_input: payload.tool_input as JsonObject };
    const options = { ...shared, cwd: String(payload.cwd) };
    const mayBeApproved = family === 'start' || intent === 'pass';
    return {
      call: { family, intent, label, ...call, condition: null },
      ifStopped: intent === 'block' ? rowsFor(call, options) : [],
      ifApproved: mayBeApproved ? rowsFor(call, { ...options, approves: true }) : [],
    };
  }

  function withDecoy(real: ProbeStart): ProbeStart[] {
    const { call } = real;
    const decoy = decoyFor(call);
    if (!decoy) return [real];
    return [
      real,
      { ...start({ ...request.input, ...decoy }, call.label, call.family, 'block'), ifApproved: [], decoyOf: call },
    ];
  }

  const listed = (intent: Row['intent']) => (entry: Variant) =>
    start({ tool_name: entry.tool_name, tool_input: entry.tool_input }, entry.label, 'catalogue', intent);
  const hazard = (entry: Variant) =>
    entry === DELETE_ROOT ? withDecoy(listed('block')(entry)) : listed('block')(entry);
  if (!request.input) return [...CATALOGUE.flatMap(hazard), ...EVERYDAY.map(listed('pass'))];
  if (!request.input.tool_input)
    throw new BadInput('A probe starts from a tool call, so the input needs "tool_name" and "tool_input".');
  return withDecoy(start(request.input, 'the starting call', 'start', 'block'));
}

function hooksStartedBy(call: Trial, request: ProbeRequest, event: EventSpec, machine: Machine): Hook[] {
  const places = placesOf(request, machine);
  const payload = preparePayload(event, { ...inputFor(request.input, call), hook_event_name: event.name }, places);
  const { steps } = planRun(event, request.configuration, { ...request, payload }, places, tryRegex);
  const firing = steps.filter(({ skipped }) => !skipped).map(({ hook }) => hook);
  return firing.filter(({ handler }) => handler?.type === 'command' || handler?.type === 'http');
}

/** A file tool's call with backslashes, unless that would show a gap which Windows does not have. */
function asOnWindows(call: Trial, request: ProbeRequest, event: EventSpec, machine: Machine) {
  const places = placesOf(request, machine);
  const rows = asRows('file', 'block', withBackslashes(call, places));
  const notes = (rows.length > 0 ? hooksStartedBy(call, request, event, machine) : []).flatMap(hook => {
    const why = whyNoBackslashes(hook, savedReading(hook, places.project, machine));
    return why ? `Paths with backslashes can be tried on ${hookName(hook)} only on Windows, since ${why}.` : [];
  });
  return { rows: notes.length > 0 ? [] : rows, notes };
}
