import type { Hook } from '../../core/configuration/hook';
import type { PlayedStep } from '../../core/running/cases/step';
import { withoutMiddle } from '../../core/running/dry-run/effect';
import type { RunRequest } from '../../core/running/dry-run/plan';
import { answered, reportOn, type Attempt, type HandlerReport, type Report } from '../../core/running/dry-run/report';
import { masked } from '../../core/secrets';
import { attempt } from './attempt';
import { namingGuardrails } from './guardrail-reasons';
import type { Executor, PlannedRun } from './run-one';

export interface DryRun {
  /** It holds the real texts, which cases and later runs need. */
  report: Report;
  /** Masks what is made of this run, with every secret that its hooks were given. */
  shown: <T>(value: T) => T;
  /** The report on the same run, had the models and MCP tools answered so. */
  withAnswers(answers: RunRequest['answers']): Report;
  /** Of a case with steps. */
  steps?: PlayedStep[];
}

const hooksToTry = ({ plan, request }: PlannedRun): Hook[] =>
  plan.steps.filter(({ hook, skipped }) => !skipped || request.anyway?.includes(hook.id)).map(step => step.hook);

/** A stream is judged whole, and the report keeps this many characters of each end. */
const REPORTED = 100_000;

const withShortStreams = (handler: HandlerReport): HandlerReport => ({
  ...handler,
  stdout: withoutMiddle(handler.stdout ?? '', REPORTED),
  stderr: withoutMiddle(handler.stderr ?? '', REPORTED),
});

/** Starts the hooks itself, as Claude Code would, and works the verdict out. */
export const dryRunner: Executor<DryRun> = {
  starts: run => hooksToTry(run).filter(({ handler }) => handler?.type === 'command' || handler?.type === 'http'),

  async execute(run) {
    const watching = run.request.trace ? (await import('./trace/watch-run')).watchRun(run) : undefined;
    const finished: Attempt[] = [];
    const attempts = hooksToTry(run).map(async hook => {
      if (hook.handler) finished.push({ hook, ...(await attempt(hook, hook.handler, run)) });
    });
    // An error in one must not leave the others running.
    await Promise.allSettled(attempts);
    await Promise.all(attempts);
    const withTraces = watching?.(finished);

    const withAnswers = (answers: RunRequest['answers']) => {
      const withSupplied = finished.map(done => answered(done, answers));
      const unnamed = reportOn(run.event, run.configuration, run.request, run.plan, withSupplied);
      const report = namingGuardrails(unnamed, run.configuration.project);
      const shortened = { ...report, handlers: report.handlers.map(withShortStreams) };
      return withTraces?.(shortened) ?? shortened;
    };
    const { request, configuration, machine } = run;
    const given = [request, configuration.policy.env, machine.env, run.plan.steps.map(({ hook }) => hook.written)];
    return { report: withAnswers(request.answers), withAnswers, shown: value => masked(value, given) };
  },
};
