import { caseJob } from '../../../node/cases/case-job';
import { judgeConfirmed, type ConfirmedJudgement } from '../../../node/cases/confirm-case';
import { ProjectReader } from '../../../node/files/project-reader';
import { startedByAll, type DryRun, type FinishedRun, type ConfirmRunner, type RunHost } from '../../../node/run/gate';
import { consentToConfirm } from '../../running/confirm';
import { unseenByClaude } from '../../project/unsaved';
import { runLogged } from '../../running/run-logged';
import type { Services } from '../../services';
import type { ListedCase } from './explorer';

type DryCase = FinishedRun<ListedCase, DryRun>;

interface Confirming {
  dryRuns: DryCase[];
  executor: ConfirmRunner;
  host: RunHost;
  onStart(run: DryCase): void;
  onJudged(run: DryCase, judgement: ConfirmedJudgement): void;
}

/** Runs cases once more, in the person's Claude Code, which reads the saved files. */
export async function confirmCases(services: Services, confirming: Confirming): Promise<void> {
  const { dryRuns, executor, host } = confirming;
  const reader = new ProjectReader(services.machine);
  const runs = dryRuns.flatMap(run => ('error' in run ? [] : { project: run.input.project, request: run.request }));
  const started = startedByAll(runs, reader);
  await runLogged(
    'Cases in Claude Code',
    {
      inputs: dryRuns,
      prepare: ({ input: { found, project } }, scratch) => caseJob(found, project, scratch, reader),
      executor,
      onStart: run => confirming.onStart(run),
      onFinish({ input: dry, ...run }) {
        confirming.onJudged(dry, judgeConfirmed(dry.input.found, dry.input.project, reader, dry, run));
      },
    },
    { ...host, consent: () => consentToConfirm(services, started, unseenByClaude(started.hooks)) },
  );
}
