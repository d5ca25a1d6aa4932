import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { hookName } from '../../core/configuration/hook';
import { enforces } from '../../core/editing/guardrails/adding';
import { isInside } from '../../core/paths';
import { mismatchOf, workingFolder } from '../../core/running/dry-run/filters';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import type { Report } from '../../core/running/dry-run/report';
import { mapStrings, payloadFor } from '../../core/running/dry-run/samples';
import { SCRATCH_TRANSCRIPT } from '../../core/running/dry-run/tool-samples';
import { deciders } from '../../core/running/probe/deciders';
import { controlsOf, followUps, withoutUnproven } from '../../core/running/probe/follow-ups';
import { EXECUTED, KEEP_IT_DATA } from '../../core/running/probe/hook-code';
import { denyRuleFor, judgeRow } from '../../core/running/probe/judge';
import { alarmsStayUntil, proposalsFor } from '../../core/running/probe/proposal';
import {
  inputFor,
  isStaged,
  rowKey,
  type Probe,
  type ProbedRow,
  type ProbeProgress,
  type Trial,
} from '../../core/running/probe/result';
import { COMMITTED_TEXT } from '../../core/running/probe/row';
import { all } from '../../core/wording';
import { confinedGitEnv, SCRATCH_PROJECT, withScratchData } from '../cases/scratch-project';
import type { ProbePlan } from '../probe/plan-probe';
import { relocated } from '../probe/scratch-setup';
import { placesOn } from '../machine';
import { tryRegex } from '../regex';
import { inTemporaryFolder } from '../scratch';
import { dryRunner } from './dry-runner';
import { probeSituations } from './probe-situations';
import { runMany } from './run-many';
import { askingOnce, type RunHost } from './run-one';
import { setUpScratchProject } from './scratch-git';

/** Few enough that a slow hook is not pushed past its timeout. */
export const PROBE_PARALLELISM = Math.min(4, availableParallelism());

interface Probing {
  plan: ProbePlan;
  host: RunHost;
  /** Lasts for the whole probe. */
  folder: string;
  /** Gives the scratch project for a row, which is made when it is first needed. */
  copy?: (call: Trial) => string;
  onProgress?: (progress: ProbeProgress) => void;
}

/**
 * Canaries first, then the starting calls, then their rows, then the controls of rows that went wrong. Asks for consent
 * once. Where a hook's code can execute its input, nothing is sent.
 */
export function runProbe(plan: ProbePlan, host: RunHost, onProgress?: Probing['onProgress']): Promise<Probe> {
  return inTemporaryFolder(async folder => {
    const probing = { plan, host: askingOnce(host), folder, copy: scratchProjectIn(folder, plan, host), onProgress };
    const found = { failures: [], notCovered: [], proposals: [], notes: [], ...(await findings(probing)) };
    const guard = plan.request.configuration.hooks.find(({ id }) => id === plan.request.guard);
    return {
      event: plan.event.name,
      guard: guard && hookName(guard),
      ...found,
      notes: [...plan.notes, ...found.notes],
      cancelled: !!host.signal?.aborted,
    };
  });
}

async function findings(probing: Probing): Promise<Pick<Probe, 'rows'> & Partial<Probe>> {
  const { plan, host, onProgress } = probing;
  if (plan.sampled.length > 0) return { ofConditions: true, ...(await probeSituations(plan, host, onProgress)) };
  const executing = plan.executing.length > 0 ? plan.executing : await firedCanaries(probing);
  return executing.length > 0 ? { rows: executing } : probeStarts(probing);
}

function scratchProjectIn(folder: string, { scratchSetup, request }: ProbePlan, host: RunHost): Probing['copy'] {
  if (!scratchSetup) return undefined;
  const copies = new Map<string, string>();
  return call => {
    const { branch = scratchSetup.git?.branch, committed } = call.condition ?? {};
    const state = JSON.stringify([branch, committed]);
    const copy = copies.get(state) ?? join(folder, `${SCRATCH_PROJECT}${copies.size || ''}`);
    const staged = isStaged(call) && { git: { branch }, files: committed ? { [committed]: COMMITTED_TEXT } : {} };
    if (!copies.has(state))
      setUpScratchProject(request.configuration, copy, { ...scratchSetup, ...staged }, host.machine);
    copies.set(state, copy);
    return copy;
  };
}

async function firedCanaries(probing: Probing): Promise<ProbedRow[]> {
  const sent = probing.plan.exposed.flatMap(({ hook, canaries }, index) => {
    const markers = join(probing.folder, String(index));
    mkdirSync(markers);
    // A canary would not get past the hook's `if`, though the calls after it will.
    const selection = { only: hook.id, anyway: [hook.id] };
    return canaries(markers).map((call, nth) => ({
      call,
      hook,
      selection,
      marker: join(markers, `canary-${nth}`),
    }));
  });
  await send('canaries', sent, probing);
  return sent
    .filter(({ marker }) => existsSync(marker))
    .map(({ call, hook }) => ({
      ...call,
      ...EXECUTED,
      fires: true,
      notes: [`${hookName(hook)} ran this text as a command. ${KEEP_IT_DATA}`],
    }));
}

async function probeStarts(
  probing: Probing,
): Promise<Pick<Probe, 'rows' | 'failures' | 'notCovered' | 'proposals' | 'notes'>> {
  const { starts, request, event, options } = probing.plan;
  const { guard } = request;
  const { project, policy, hooks } = request.configuration;
  const enforcer = probing.plan.hooks.find(hook => enforces(hook, project));
  /** By row, the hooks that stop it where the guardrails do not. */
  const oldGuards = new Map<string, string[]>();
  const judged = (call: Trial, report: Report, start: Report) => {
    const stopping = deciders(report);
    if (enforcer && report.blocked && stopping.every(({ id }) => id !== enforcer.id))
      oldGuards.set(
        rowKey(call),
        stopping.map(({ name }) => name),
      );
    const anchors = { ...placesOn(probing.host.machine, project, ''), cwd: workingFolder(report.payload, project) };
    const isOutsideMatcher = (id: string) => {
      const hook = hooks.find(one => one.id === id);
      return 'matcher' in ((hook && mismatchOf(event, hook, report.payload, anchors, tryRegex)) ?? {});
    };
    return judgeRow(call, {
      report,
      start,
      guard,
      isOutsideMatcher,
      denyRule: denyRuleFor(policy.permissions, call, anchors),
    });
  };

  const { kept, ignored, next, failures, notes } = followUps(await send('starts', starts, probing), guard);
  const judgedAll = async (stage: ProbeProgress['stage'], inputs: typeof next) => {
    const sent = await send(stage, inputs, probing);
    return sent.map(({ call, report, start, from }) => ({ ...judged(call, report, start), from }));
  };
  const tried = await judgedAll('rows', next);
  const wrong = new Set(tried.filter(({ problem }) => problem).map(rowKey));
  const controls = await judgedAll('controls', controlsOf(next.filter(({ call }) => wrong.has(rowKey(call)))));
  const notCovered = ignored.map(({ call, report }) => ({ ...judged(call, report, report), problem: null }));
  const proven = withoutUnproven(tried, controls);
  const probed = kept.map(({ call, report, ifStopped, ifApproved }) => {
    const own = new Set(next.filter(({ origin }) => origin.call === call).map(one => rowKey(one.call)));
    const rows = proven.filter(row => own.has(rowKey(row)));
    const planned = call.intent === 'pass' ? ifApproved : ifStopped;
    return { start: judged(call, report, report), planned, rows };
  });
  const proposals = options && !probing.host.signal?.aborted ? proposalsFor(probed, options) : [];
  const alarms = proven.filter(({ problem }) => problem === 'false-alarm');
  const alarming = [...new Set(alarms.flatMap(row => oldGuards.get(rowKey(row)) ?? []))];
  // The advice on a proposal says this itself.
  if (proposals.length === 0 && alarming.length > 0) notes.push(alarmsStayUntil(all(alarming)));
  return { rows: [...probed.map(({ start }) => start), ...proven], failures, notCovered, proposals, notes };
}

async function send<Input extends { call: Trial; selection?: Pick<RunRequest, 'only' | 'anyway'> }>(
  stage: ProbeProgress['stage'],
  inputs: Input[],
  probing: Probing,
): Promise<(Input & { report: Report })[]> {
  const { plan, host, onProgress } = probing;
  const { configuration } = plan.request;
  const prepare = ({ call, selection }: Input, scratch: string) => {
    const places = placesOn(host.machine, configuration.project, scratch);
    const given = payloadFor(plan.event, inputFor(plan.request.input, call), places);
    const copy = probing.copy?.(call);
    // The canaries' marks stay where they are.
    const real = { ...places, scratch: probing.folder };
    const payload = copy ? relocated(given, real, { ...real, project: copy }) : given;
    const cwd = copy && workingFolder(payload, copy);
    if (cwd && isInside(copy, cwd)) mkdirSync(cwd, { recursive: true });
    // What a hook keeps in the temporary folder must not reach the next row.
    const env = { TMPDIR: scratch, TEMP: scratch, ...(copy && confinedGitEnv(probing.folder)) };
    const without = call.condition?.without ? [call.condition.without] : undefined;
    return {
      configuration: copy
        ? { ...configuration, project: copy, hooks: withScratchData(configuration.hooks, probing.folder) }
        : configuration,
      // A row brings its own call, and making the samples' files would take longer than a quick hook does.
      sampleFiles: SCRATCH_TRANSCRIPT,
      request: { event: plan.event.name, payload, with: plan.request.with, env, without, ...selection },
    };
  };
  const onFinish = (_: unknown, done: number) => onProgress?.({ stage, done, total: inputs.length });
  const runs = await runMany({ inputs, prepare, executor: dryRunner, parallel: PROBE_PARALLELISM, onFinish }, host);
  return runs.map(run => {
    if ('error' in run) throw new BadInput(run.error);
    const report = run.result.shown(run.result.report);
    const copy = probing.copy?.(run.input.call);
    const { project } = placesOn(host.machine, configuration.project, '');
    const asInProject = (text: string) => (copy ? text.replaceAll(copy, project) : text);
    return { ...run.input, report: copy ? (mapStrings(report, asInProject) as Report) : report };
  });
}
