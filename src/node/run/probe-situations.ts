// The probe of hooks that are no guards. Runs take turns, so that none is slowed by another.
import { hookName } from '../../core/configuration/hook';
import { traceIn } from '../../core/running/dry-run/crash';
import { isFailure } from '../../core/running/dry-run/decision';
import { timeLimit } from '../../core/running/dry-run/execution';
import { runsOf } from '../../core/running/probe/deciders';
import type { Probe, ProbedRow, ProbeProgress } from '../../core/running/probe/result';
import { SITUATIONS, type Situation } from '../../core/running/probe/row';
import { faultIn, isSameFault, type Fault } from '../../core/running/probe/situations';
import { isObject } from '../../core/spec/shape';
import { all } from '../../core/wording';
import { savedReading } from '../check/disk-facts';
import { placesOn } from '../machine';
import type { ProbePlan } from '../probe/plan-probe';
import type { SampledHook } from '../probe/plan-situations';
import { buildsProject } from '../probe/scratch-setup';
import type { RunHost } from './run-one';
import { runInSituation } from './situation';

type Findings = Pick<Probe, 'rows' | 'notes'>;

/** Runs one hook under one condition. */
async function tryOnce({ hook, payload }: SampledHook, situation: Situation, plan: ProbePlan, host: RunHost) {
  const { configuration, with: joining } = plan.request;
  const { machine } = host;
  const request = { event: plan.event.name, payload, only: hook.id, with: joining };
  const places = placesOn(machine, configuration.project, '');
  const ran = await runInSituation({ situation, configuration, request, places }, host);
  const report = ran.shown(ran.report);
  const [run] = runsOf(hook.id, report);
  if (!run || !hook.handler) return { whyNotRun: report.handlers[0]?.why ?? 'It does not fire on its sample.' };

  const limit = timeLimit(plan.event, hook.handler, configuration.hooks, {
    ...machine.env,
    ...configuration.policy.env,
  });
  const { stderr, notes } = run;
  const worded = { ...run, stderr: ran.asInProject(stderr), notes: notes.map(note => ran.asInProject(note)) };
  const fault = faultIn(worded, limit, hook.handler);
  const failsToBuild =
    !traceIn(stderr, run.command) && buildsProject(savedReading(hook, configuration.project, machine));
  const lacking = all([...new Set(ran.lacking)].slice(0, 3));
  const row: ProbedRow = {
    family: 'situation',
    intent: 'pass',
    label: SITUATIONS[situation],
    hook: { id: hook.id, name: hookName(hook) },
    tool_name: typeof payload.tool_name === 'string' ? payload.tool_name : '',
    tool_input: isObject(payload.tool_input) ? payload.tool_input : {},
    condition: { situation },
    blocked: report.blocked,
    permission: report.permission,
    problem: null,
    fires: true,
    hookError: isFailure(run),
    notes: [],
  };
  return { row, fault, lacking, failsToBuild };
}

async function probeHook(sampled: SampledHook, plan: ProbePlan, host: RunHost, found: Findings, step: () => void) {
  const name = hookName(sampled.hook);
  let plainFault: Fault | undefined;
  for (const situation of sampled.situations) {
    step();
    const { row, fault, lacking, failsToBuild, whyNotRun } = await tryOnce(sampled, situation, plan, host);
    if (!row) {
      if (situation !== 'plain') continue;
      return void found.notes.push(`${name} was never started. ${whyNotRun}`);
    }
    if (fault && plainFault && isSameFault(fault, plainFault)) continue;
    if (situation === 'plain') plainFault = fault;
    // Where the plain sample builds, a failure to build is the condition's doing.
    const needsProject = failsToBuild && plainFault?.problem === 'crash';
    const lacks = fault?.problem === 'crash' && (needsProject ? 'the rest of the project' : lacking);
    if (!fault) found.rows.push(row);
    else if (lacks)
      found.notes.push(`${name} needs ${lacks}, which a scratch project lacks. Runs that fail so are left out.`);
    else found.rows.push({ ...row, problem: fault.problem, notes: [fault.cause] });
    if (plainFault?.problem === 'timeout') return;
  }
}

export async function probeSituations(
  plan: ProbePlan,
  host: RunHost,
  onProgress?: (progress: ProbeProgress) => void,
): Promise<Findings> {
  const found: Findings = { rows: [], notes: [] };
  const total = plan.sampled.flatMap(({ situations }) => situations).length;
  let done = 0;
  const step = () => onProgress?.({ stage: 'situations', done: done++, total });
  try {
    for (const sampled of plan.sampled) await probeHook(sampled, plan, host, found, step);
  } catch (error) {
    if (!host.signal?.aborted) throw error;
  }
  return { rows: found.rows, notes: [...new Set(found.notes)] };
}
