import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { hookName } from '../../core/configuration/hook';
import { workingFolder } from '../../core/running/dry-run/filters';
import { BadInput } from '../../core/running/dry-run/payload';
import type { RunRequest } from '../../core/running/dry-run/plan';
import type { Report } from '../../core/running/dry-run/report';
import { payloadFor } from '../../core/running/dry-run/samples';
import { SCRATCH_TRANSCRIPT } from '../../core/running/dry-run/tool-samples';
import { controlsOf, followUps, withoutUnproven } from '../../core/running/probe/follow-ups';
import { EXECUTED, KEEP_IT_DATA } from '../../core/running/probe/hook-code';
import { denyRuleFor, judgeRow } from '../../core/running/probe/judge';
import {
  inputFor,
  rowKey,
  type Probe,
  type ProbedRow,
  type ProbeProgress,
  type Trial,
} from '../../core/running/probe/result';
import type { ProbePlan } from '../probe/plan-probe';
import { inTemporaryFolder } from '../scratch';
import { dryRunner } from './dry-runner';
import { runMany } from './run-many';
import { askingOnce, type RunHost } from './run-one';

/** Few enough that a slow hook is not pushed past its timeout. */
export const PROBE_PARALLELISM = Math.min(4, availableParallelism());

interface Probing {
  plan: ProbePlan;
  host: RunHost;
  /** Lasts for the whole probe. */
  folder: string;
  onProgress?: (progress: ProbeProgress) => void;
}

/**
 * Canaries first, then the starting calls, then their rows, then the controls of rows that went wrong. Asks for consent
 * once. Where a hook's code can execute its input, nothing is sent.
 */
export function runProbe(plan: ProbePlan, host: RunHost, onProgress?: Probing['onProgress']): Promise<Probe> {
  return inTemporaryFolder(async folder => {
    const probing = { plan, host: askingOnce(host), folder, onProgress };
    const executing = plan.executing.length > 0 ? plan.executing : await firedCanaries(probing);
    const found =
      executing.length > 0 ? { rows: executing, failures: [], notCovered: [], notes: [] } : await probeStarts(probing);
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

async function probeStarts(probing: Probing): Promise<Pick<Probe, 'rows' | 'failures' | 'notCovered' | 'notes'>> {
  const { starts, request } = probing.plan;
  const { guard } = request;
  const { project, policy } = request.configuration;
  const judged = (call: Trial, report: Report, start: Report) => {
    const anchors = { project, home: probing.host.machine.home, cwd: workingFolder(report.payload, project) };
    return judgeRow(call, { report, start, guard, denyRule: denyRuleFor(policy.denyRules, call, anchors) });
  };

  const { kept, ignored, next, failures, notes } = followUps(await send('starts', starts, probing), guard);
  const judgedAll = async (stage: ProbeProgress['stage'], inputs: typeof next) => {
    const sent = await send(stage, inputs, probing);
    return sent.map(({ call, report, start, from }) => ({ ...judged(call, report, start), from }));
  };
  const tried = await judgedAll('rows', next);
  const wrong = new Set(tried.filter(({ problem }) => problem).map(rowKey));
  const controls = await judgedAll('controls', controlsOf(next.filter(({ call }) => wrong.has(rowKey(call)))));
  const starting = kept.map(({ call, report }) => judged(call, report, report));
  const notCovered = ignored.map(({ call, report }) => ({ ...judged(call, report, report), problem: null }));
  return { rows: [...starting, ...withoutUnproven(tried, controls)], failures, notCovered, notes };
}

async function send<Input extends { call: Trial; selection?: Pick<RunRequest, 'only' | 'anyway'> }>(
  stage: ProbeProgress['stage'],
  inputs: Input[],
  probing: Probing,
): Promise<(Input & { report: Report })[]> {
  const { plan, host, onProgress } = probing;
  const { configuration } = plan.request;
  const prepare = ({ call, selection }: Input, scratch: string) => {
    const places = { project: configuration.project, home: host.machine.home, scratch };
    const payload = payloadFor(plan.event, inputFor(plan.request.input, call), places);
    // What a hook keeps in the temporary folder must not reach the next row.
    const env = { TMPDIR: scratch, TEMP: scratch };
    const without = call.condition?.without ? [call.condition.without] : undefined;
    return {
      configuration,
      // A row brings its own call, and making the samples' files would take longer than a quick hook does.
      sampleFiles: SCRATCH_TRANSCRIPT,
      request: { event: plan.event.name, payload, with: plan.request.with, env, without, ...selection },
    };
  };
  const onFinish = (_: unknown, done: number) => onProgress?.({ stage, done, total: inputs.length });
  const runs = await runMany({ inputs, prepare, executor: dryRunner, parallel: PROBE_PARALLELISM, onFinish }, host);
  return runs.map(run => {
    if ('error' in run) throw new BadInput(run.error);
    return { ...run.input, report: run.result.shown(run.result.report) };
  });
}
