import { join } from 'node:path';
import type { Reading } from '../../core/checking/code/reading';
import type { Configuration } from '../../core/configuration/configuration';
import { hookName, type Hook } from '../../core/configuration/hook';
import { groupBy } from '../../core/group-by';
import type { Facts } from '../../core/guardrails/facts';
import { isWindowsPath } from '../../core/paths';
import { DETACHED, checkedOutText } from '../../core/running/cases/case-shape';
import { usesProject } from '../../core/running/cases/project-use';
import { modNotes, modsAround } from '../../core/running/dry-run/mods';
import { BadInput, preparePayload } from '../../core/running/dry-run/payload';
import { planRun } from '../../core/running/dry-run/plan';
import { whyNoBackslashes, withBackslashes } from '../../core/running/probe/backslashes';
import { canariesFor } from '../../core/running/probe/canaries';
import { causedBy } from '../../core/running/probe/causes';
import { accessOf } from '../../core/running/probe/file-access';
import { controlsOf, type ProbeStart } from '../../core/running/probe/follow-ups';
import { asksForBranch, executionRows, helpersIn } from '../../core/running/probe/hook-code';
import { isProbeable, isProbedAsGuard, onlyLogs, whyNotProbed } from '../../core/running/probe/probeable';
import { inputFor, isStaged, type ProbedRow, type Trial } from '../../core/running/probe/result';
import { asRows, type Row, type RowOptions } from '../../core/running/probe/row';
import type { EventSpec } from '../../core/spec/event-spec';
import { eventNamed, PROBED_EVENTS } from '../../core/spec/events';
import { hasPowerShellTool, POWERSHELL_TOOL_SWITCH } from '../../core/spec/platforms';
import type { JsonObject } from '../../core/spec/shape';
import { quote } from '../../core/wording';
import { gitStateOf } from '../cases/lasting';
import { savedReading } from '../check/disk-facts';
import { anyOtherFolder, projectPlatforms } from '../files/project-facts';
import { placesOn, type Machine } from '../machine';
import { onPath } from '../programs';
import { tryRegex } from '../regex';
import { runsOf, sampledHook, type SampledHook } from './plan-situations';
import { planStarts } from './plan-starts';
import { filesAskedOfGit, scratchSetupFor, type ScratchSetup } from './scratch-setup';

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
  /** The hooks that are no guards. With any, no call is varied. */
  sampled: SampledHook[];
  /** Absent where the hooks run in the project itself. */
  scratchSetup?: ScratchSetup;
  /** What the rows were made with, where calls are varied. */
  options?: RowOptions;
  hooks: Hook[];
  mostRuns: number;
  notes: string[];
}

const ONLY_WHEN_ASKING =
  'These hooks run only when Claude Code would ask you. A call that needs no permission never reaches them, and one that gets through them unapproved is still put to you.';

/** Throws `BadInput` where there is nothing to probe, and says why. */
export function planProbe(request: ProbeRequest, machine: Machine, facts: Facts): ProbePlan {
  const { configuration } = request;
  const event = eventNamed(request.event);
  if (!event) throw new BadInput(`${quote(request.event)} is not an event.`);
  const present = configuration.hooks.filter(
    ({ event: name, source }) => name === event.name && (!source.condition || request.with?.includes(source.path)),
  );
  const notes = [
    ...configuration.ignoredFiles.map(({ why }) => why),
    ...present.flatMap(hook => whyNotProbed(hook) ?? []),
    ...modNotes(modsAround([event.name], configuration, request.with)),
  ];
  const chosen = present.filter(hook => isProbeable(hook) && hook.id === (request.guard ?? hook.id));
  const variesCalls = request.guard ? chosen.some(isProbedAsGuard) : PROBED_EVENTS.includes(event.name);
  const readings = new Map(present.map(hook => [hook.id, savedReading(hook, configuration.project, machine)]));
  const areLoggers = !request.input && chosen.every(hook => onlyLogs(hook, readings.get(hook.id)));
  if ((!variesCalls || areLoggers) && chosen.length > 0)
    return planSituations(request, event, chosen, notes, machine, facts);
  for (const hook of present.filter(one => isProbeable(one) && !isProbedAsGuard(one)))
    notes.push(`${hookName(hook)} runs in the background, so it cannot stop a call.`);
  if (!present.some(isProbedAsGuard))
    throw new BadInput([`There is no command or HTTP hook on ${event.name} to probe.`, ...new Set(notes)].join(' '));

  if (event.name === 'PermissionRequest') notes.push(ONLY_WHEN_ASKING);

  const options = rowOptions(
    configuration,
    machine,
    facts,
    present.filter(isProbedAsGuard).flatMap(({ id }) => readings.get(id) ?? []),
  );
  const probed = chosen.filter(isProbedAsGuard).map(({ id }) => readings.get(id));
  const { starts, notes: onStarts } = planStarts(request, event, probed, options, machine);
  notes.push(...onStarts);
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
  const isApart = hooks.some(({ id }) => usesProject(readings.get(id))) || rows.some(({ call }) => isStaged(call));
  const given = starts.find(({ call }) => call.family === 'start');
  const target = given && accessOf(given.call, options)?.path;
  const asked = given ? filesAskedOfGit(hooks, given.call, facts, machine) : [];
  const scratchSetup = isApart ? scratchSetupFor(hooks, facts, machine, asked.concat(target ?? [])) : undefined;
  if (scratchSetup) {
    const where = scratchSetup.git ? `, on ${checkedOutText(scratchSetup.git, 'the branch ')}` : '';
    notes.push(`A hook may ask git or write files, so the calls are tried in a scratch project${where}.`);
  }
  const plan = { request, event, starts, exposed, executing, sampled: [], scratchSetup, hooks, mostRuns };
  return { ...plan, options, notes: [...new Set(notes)] };
}

function planSituations(
  request: ProbeRequest,
  event: EventSpec,
  hooks: Hook[],
  notes: string[],
  machine: Machine,
  facts: Facts,
): ProbePlan {
  const { configuration, input } = request;
  const sampled = hooks.map(hook => sampledHook(event, hook, { project: configuration.project, input }, machine));
  const mostRuns = sampled.reduce((sum, one) => sum + runsOf(one), 0);
  const scratchSetup = scratchSetupFor(hooks, facts, machine);
  return { request, event, starts: [], exposed: [], executing: [], sampled, scratchSetup, hooks, mostRuns, notes };
}

const placesOf = ({ configuration: { project } }: ProbeRequest, machine: Machine) =>
  placesOn(machine, project, project);

function rowOptions(
  { project: opened, policy }: Configuration,
  machine: Machine,
  facts: Facts,
  readings: Reading[],
): RowOptions {
  const { project } = placesOn(machine, opened, '');
  const { home, env } = machine;
  const PATH = policy.env.PATH ?? env.PATH ?? env.Path ?? '';
  const helpers = [...new Set(readings.flatMap(helpersIn))].filter(program => onPath(program, { PATH }));
  const otherFolder = join(project, anyOtherFolder(project));
  const lacksPowerShell = !hasPowerShellTool(
    policy.env[POWERSHELL_TOOL_SWITCH] ?? env[POWERSHELL_TOOL_SWITCH],
    projectPlatforms(project, machine).includes('windows'),
  );
  const current = readings.some(asksForBranch) && onPath('git', env) ? gitStateOf(facts)?.branch : undefined;
  const branch = current === DETACHED ? undefined : current;
  return { project, home, branch, otherFolder, helpers, lacksPowerShell, locate: program => onPath(program, env) };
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
  const rows = asRows('file', 'block', causedBy('path', withBackslashes(call, places)));
  const notes = (rows.length > 0 ? hooksStartedBy(call, request, event, machine) : []).flatMap(hook => {
    const why = whyNoBackslashes(hook, savedReading(hook, places.project, machine));
    return why ? `Paths with backslashes can be tried on ${hookName(hook)} only on Windows, since ${why}.` : [];
  });
  return { rows: notes.length > 0 ? [] : rows, notes };
}
