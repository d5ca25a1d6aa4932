import type { Hook } from '../../core/config/hook';
import { ALONG_THE_WAY } from '../../core/rehearsal/scene';
import { caseJob } from '../../node/cases/case-job';
import { judgeConfirmed, type ConfirmedJudgement } from '../../node/cases/confirm-case';
import { ProjectReader } from '../../node/files/project-reader';
import type { DryRun, FinishedRun, RealRunner, RunHost } from '../../node/run/gate';
import { consentToRehearse } from '../rehearsal';
import { runLogged } from '../run-logged';
import type { Services } from '../services';
import { unseenByClaude } from '../unsaved';
import type { ListedCase } from './listed-case';

type DryCase = FinishedRun<ListedCase, DryRun>;

interface Confirming {
  dryRuns: DryCase[];
  executor: RealRunner;
  host: RunHost;
  onStart(run: DryCase): void;
  onJudged(run: DryCase, judgement: ConfirmedJudgement): void;
}

/** The consent is asked once, so it has to name the hooks of every case. */
function hooksOf({ input: { project }, ...run }: DryCase, reader: ProjectReader): Hook[] {
  if ('error' in run) return [];
  const { event, with: named = [] } = run.request;
  return reader
    .files(project, { also: named })
    .filter(({ source }) => named.includes(source.path) || source.scope === 'managed')
    .flatMap(({ sites }) => sites.map(({ hook }) => hook))
    .filter(hook => !hook.dropped && (hook.event === event || ALONG_THE_WAY.includes(hook.event)));
}

/** Runs cases once more, in the person's Claude Code, which reads the saved files. */
export async function confirmCases(services: Services, confirming: Confirming): Promise<void> {
  const { dryRuns, executor, host } = confirming;
  const reader = new ProjectReader(services.machine);
  const hooks = dryRuns.flatMap(run => hooksOf(run, reader));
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
    { ...host, consent: () => consentToRehearse(services, hooks, unseenByClaude(hooks)) },
  );
}
