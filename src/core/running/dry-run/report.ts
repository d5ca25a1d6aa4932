import type { Configuration } from '../../configuration/configuration';
import { handlerText, hookName, sourceLabel, type Hook } from '../../configuration/hook';
import { modSummary } from '../../configuration/mod';
import { pathFrom } from '../../paths';
import type { EventSpec } from '../../spec/event-spec';
import { combine, hearsInFileOrder } from './combine';
import type { HandlerReport, HandlerResult, HowStarted } from './conclusions';
import { traceIn, type CrashSite } from './crash';
import { decide, doubtAbout, type Decided } from './decision';
import type { Effect } from './effect';
import type { Execution } from './execution';
import { handlerEffect } from './handler-effect';
import { leftToMods, modsThatMayChange } from './mods';
import { nearMisses } from './near-misses';
import type { Plan, PlanStep, RunRequest } from './plan';
import { fateOf } from './proceeds';
import { withFittingResult } from './tool-result';
import { assumptionsOf, verdictFor, type Verdict } from './verdict';

export type { HandlerReport, HandlerResult };

export interface Attempt {
  hook: Hook;
  started: HowStarted;
  execution: Execution;
}

/** The attempt with a supplied answer in the place of the model's or the MCP tool's. */
export function answered(attempt: Attempt, answers: RunRequest['answers']): Attempt {
  const stdout = answers?.[attempt.hook.id] ?? answers?.['*'];
  if (attempt.execution.ending !== 'unanswered' || stdout === undefined) return attempt;
  return { ...attempt, execution: { ...attempt.execution, ending: 'finished', stdout } };
}

export interface Report extends Decided {
  /** The decision in words, to be shown. Logic does not read it. */
  verdict: Verdict;
}

/** The report with only the fields that `--json` promises. */
export const published = (report: Report): object => ({
  ...report,
  decision: undefined,
  doubt: undefined,
  unasked: undefined,
  assumptions: undefined,
  messages: undefined,
  overtaken: undefined,
});

/** `attempts` are in the order in which they finished, which settles some conflicts. */
export function reportOn(
  event: EventSpec,
  configuration: Configuration,
  request: RunRequest,
  plan: Plan,
  attempts: Attempt[],
): Report {
  const effects = new Map<Hook, Effect>();
  for (const { hook, execution } of attempts)
    if (hook.handler)
      effects.set(hook, withFittingResult(handlerEffect(event, hook.handler, execution), request.payload));

  const counting = new Set(plan.steps.filter(step => !step.skipped).map(step => step.hook));
  const order = hearsInFileOrder(event) ? counting : effects.keys();
  const counted = [...order].flatMap(hook => (counting.has(hook) && effects.get(hook)) || []);
  const { objections, ...combined } = combine(event, request.payload, counted);
  const handlers = plan.steps.map(step =>
    describe(
      event,
      step,
      attempts.find(({ hook }) => hook === step.hook),
      effects.get(step.hook),
    ),
  );
  const undecided = handlers
    .filter(({ result, counts }) => counts && result === 'undecided')
    .map(({ id, name, type, question }) => ({ id, name, type, question }));
  const conclusions = {
    event: event.name,
    ...combined,
    undecided,
    handlers,
    others: plan.others.length,
    payload: request.payload,
  };
  const doubt = doubtAbout(conclusions, !request.only && configuration.ignoredFiles.some(file => !file.certain));
  const fate = fateOf(event, conclusions, !!doubt, plan.rules);
  const grounds = { objections, effects, plan, configuration, fate, alone: !!request.only };
  const decided = {
    ...conclusions,
    decision: decide(event, conclusions, objections),
    doubt,
    proceeds: fate?.proceeds,
    unasked: !!plan.rules?.refusedBy && counting.size === 0,
    mods: modsThatMayChange(conclusions, configuration, request, plan).map(modSummary),
    assumptions: assumptionsOf(event, conclusions, grounds),
  };
  return leftToMods({ ...decided, verdict: verdictFor(event, decided, grounds) }, request);
}

function describe(
  event: EventSpec,
  { hook, skipped }: PlanStep,
  attempt?: Attempt,
  effect: Effect = {},
): HandlerReport {
  const { execution, started } = attempt ?? {};
  const name = hookName(hook);
  const supplied = started?.question !== undefined && execution?.ending === 'finished';
  const unanswered = execution?.ending === 'unanswered';
  return {
    id: hook.id,
    name,
    type: typeof hook.written.type === 'string' ? hook.written.type : null,
    command: handlerText(hook.written),
    scope: hook.source.scope,
    source: sourceLabel(hook.source),
    file: hook.source.path,
    line: hook.line,
    ran: !!execution && !unanswered,
    why:
      skipped ??
      (unanswered ? 'It needs an answer.' : supplied ? 'Its answer was supplied.' : 'It fires on this input.'),
    counts: !skipped,
    runnable: !!hook.handler,
    supplied,
    result: execution ? resultOf(event, execution, effect) : 'skipped',
    exitCode: execution?.exitCode ?? null,
    status: execution?.status,
    durationMs: execution && started?.question === undefined ? execution.durationMs : null,
    stdout: execution?.stdout ?? '',
    stderr: execution?.stderr ?? '',
    ...started,
    notes: execution && hook.handler ? nearMisses(event, hook.handler, name, execution, effect) : [],
    crashedAt: attempt && effect.failure ? crashPlace(attempt) : undefined,
    failedClosed: effect.objection?.by === 'failure' || undefined,
    contextLength: effect.context?.length,
    wakes: effect.wakes,
    envFile: execution?.envFile,
  };
}

function crashPlace({ hook, started, execution }: Attempt): CrashSite | undefined {
  const place = execution.exitCode ? traceIn(execution.stderr, handlerText(hook.written))?.place : undefined;
  return place && { ...place, file: pathFrom(started.cwd ?? '', place.file) };
}

function resultOf(event: EventSpec, { ending, exitCode }: Execution, effect: Effect): HandlerResult {
  if (ending === 'unanswered') return 'undecided';
  if (ending === 'timeout' || ending === 'cancelled') return ending;
  if (effect.failure) return 'error';
  if (effect.objection) return event.guard ? 'blocked' : event.exit2 === 'claude' ? 'feedback' : 'error';
  if (effect.later && exitCode === 2) return 'feedback';
  return event.loops && effect.context ? 'feedback' : 'ok';
}

/** The hooks whose findings may explain a run that did not block, or that told Claude nothing. */
export function hooksInDoubt({ decision, messages, handlers }: Report): string[] {
  const saysWhy =
    messages.length > 0 &&
    handlers.some(({ ran, stderr, stdout }) => ran && (stderr?.trim() || stdout?.trimStart().startsWith('{')));
  if (decision === 'blocked' && saysWhy) return [];
  const ran = handlers.filter(handler => handler.ran);
  return (ran.length > 0 ? ran : handlers).map(({ id }) => id);
}
