import type { Hook } from '../../core/config/hook';
import type { RunRequest } from '../../core/dry-run/plan';
import { answered, reportOn, type Attempt, type Report } from '../../core/dry-run/report';
import { attempt } from './attempt';
import type { Executor, PlannedRun } from './run-one';

export interface DryRun {
  report: Report;
  /** The report on the same run, had the models and MCP tools answered so. */
  withAnswers(answers: RunRequest['answers']): Report;
}

const hooksToTry = ({ plan, request }: PlannedRun): Hook[] =>
  plan.steps.filter(({ hook, skipped }) => !skipped || request.anyway?.includes(hook.id)).map(step => step.hook);

/** Starts the hooks itself, as Claude Code would, and works the verdict out. */
export const dryRunner: Executor<DryRun> = {
  starts: run => hooksToTry(run).filter(({ handler }) => handler?.type === 'command' || handler?.type === 'http'),

  async execute(run) {
    const finished: Attempt[] = [];
    const attempts = hooksToTry(run).map(async hook => {
      if (hook.handler) finished.push({ hook, ...(await attempt(hook, hook.handler, run)) });
    });
    // An error in one must not leave the others running.
    await Promise.allSettled(attempts);
    await Promise.all(attempts);

    const withAnswers = (answers: RunRequest['answers']) => {
      const withSupplied = finished.map(done => answered(done, answers));
      return reportOn(run.event, run.configuration, run.request, run.plan, withSupplied);
    };
    return { report: withAnswers(run.request.answers), withAnswers };
  },
};
