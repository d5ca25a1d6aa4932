import type { Configuration } from '../config/configuration';
import { handlerText, hookName, type Hook } from '../config/hook';
import { sourceLabel, type Scope } from '../config/source';
import type { EventSpec } from '../spec/event-spec';
import type { JsonObject } from '../spec/shape';
import { combine, type Decision } from './combine';
import type { Effect } from './effect';
import type { Execution } from './execution';
import { handlerEffect } from './handler-effect';
import { nearMisses } from './near-misses';
import type { Plan, RunRequest, Step } from './plan';
import { verdictFor, type Verdict } from './verdict';

/** How a handler was started, for the person to check. */
export interface HowStarted {
  /** The shell, or absent for a program that was started directly. */
  shell?: string;
  cwd?: string;
  /** The variables that Claude Code sets. */
  variables?: Record<string, string>;
  /** Masked. */
  headers?: Record<string, string>;
  /** The resolved prompt or MCP call. */
  question?: string;
}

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

export type HandlerResult = 'ok' | 'blocked' | 'feedback' | 'error' | 'timeout' | 'undecided' | 'cancelled' | 'skipped';

export interface HandlerReport extends HowStarted {
  id: string;
  name: string;
  type: string | null;
  command: string;
  scope: Scope;
  source: string;
  file: string;
  line: number;
  ran: boolean;
  /** Why it ran, or why Claude Code would not run it. */
  why: string;
  /** Claude Code would run it, so it has a say in the verdict. */
  counts: boolean;
  /** It is a valid handler, so it can be run even where Claude Code would not. */
  runnable: boolean;
  /** Its answer came from the person, and not from a model or a tool. */
  supplied: boolean;
  result: HandlerResult;
  exitCode: number | null;
  status?: number;
  durationMs: number | null;
  stdout: string;
  stderr: string;
  notes: string[];
}

export interface Report extends Omit<Decision, 'objections'> {
  event: string;
  verdict: Verdict;
  /** The handlers that need a model's or an MCP tool's answer. */
  undecided: Pick<HandlerReport, 'id' | 'name' | 'type' | 'question'>[];
  handlers: HandlerReport[];
  /** How many more hooks would fire, when one was run alone. */
  others: number;
  payload: JsonObject;
}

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
    if (hook.handler) effects.set(hook, handlerEffect(event, hook.handler, execution));

  const counting = new Set(plan.steps.filter(step => !step.skipped).map(step => step.hook));
  const counted = [...effects].filter(([hook]) => counting.has(hook)).map(([, effect]) => effect);
  const { objections, ...decision } = combine(event, request.payload, counted);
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
  const parts = {
    event: event.name,
    ...decision,
    undecided,
    handlers,
    others: plan.others.length,
    payload: request.payload,
  };
  return {
    ...parts,
    verdict: verdictFor(event, parts, { objections, effects, plan, configuration, alone: !!request.only }),
  };
}

function describe(event: EventSpec, { hook, skipped }: Step, attempt?: Attempt, effect: Effect = {}): HandlerReport {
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
  };
}

function resultOf(event: EventSpec, { ending }: Execution, effect: Effect): HandlerResult {
  if (ending === 'unanswered') return 'undecided';
  if (ending === 'timeout' || ending === 'cancelled') return ending;
  if (effect.failure) return 'error';
  if (effect.objection) return event.guard ? 'blocked' : event.exit2 === 'claude' ? 'feedback' : 'error';
  return event.loops && effect.context ? 'feedback' : 'ok';
}
