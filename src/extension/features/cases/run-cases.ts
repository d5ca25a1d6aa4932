import { basename } from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../../../core/group-by';
import type { FoundCase } from '../../../core/running/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../../../core/running/cases/judge';
import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import { remarkOn } from '../../../core/running/confirm/confirmation';
import { modNotes } from '../../../core/running/dry-run/mods';
import { judgeCase, judgeConfirmed, modsOverCases, type ConfirmedJudgement } from '../../../node/cases/judge-case';
import { ProjectReader } from '../../../node/files/project-reader';
import {
  caseJob,
  confirmRunnerFor,
  coverageMeter,
  dryRunner,
  RunRefused,
  startedByAll,
  type ConfirmRunner,
  type DryRun,
  type FinishedRun,
} from '../../../node/run/gate';
import { unsavedCaveats, unsavedText, unseenByClaude } from '../../project/unsaved';
import { claudeProgram, consentToConfirm } from '../../running/confirm';
import { runHost } from '../../running/run-host';
import { runLogged } from '../../running/run-logged';
import type { Services } from '../../services';
import { showCoverage } from './coverage';

export interface ListedCase {
  item: vscode.TestItem;
  steps: vscode.TestItem[];
  found: FoundCase;
  project: string;
  /** The path of its file, if it was read from text that is not saved. */
  unsavedIn?: string;
}

export type Profile = 'run' | 'confirm' | 'coverage';

/** Like a dry run, this reads hooks from the editor, and says so where that differs from the disk. */
export async function runCases(
  services: Services,
  cases: ListedCase[],
  testRun: vscode.TestRun,
  profile: Profile,
): Promise<void> {
  const { machine } = services;
  const reader = new ProjectReader(machine, unsavedText);
  const stop = new AbortController();
  testRun.token.onCancellationRequested(() => stop.abort());
  if (testRun.token.isCancellationRequested) stop.abort();
  const host = runHost(services, stop.signal);
  for (const item of cases.flatMap(countedItems)) testRun.enqueued(item);
  const start = (listed: ListedCase) => countedItems(listed).forEach(item => testRun.started(item));

  function show(run: FinishedRun<ListedCase, DryRun>, judgement: ConfirmedJudgement) {
    const { item, steps, found } = run.input;
    const caveats = [...confirmationNotes(judgement), ...caveatsOf(run)];
    const lines = [`${labelOf(judgement)}  ${found.name}: ${judgement.message}`, ...caveats];
    testRun.appendOutput(`${lines.map(oneLine).join('\r\n    ')}\r\n`, undefined, item);
    if (judgement.knownGap) item.description = judgement.knownGap === 'open' ? KNOWN_GAP : 'gap closed';
    const wrongAt = judgement.step ? judgement.step - 1 : judgement.passed ? steps.length : -1;
    for (const [index, step] of steps.entries()) {
      if (index < wrongAt) testRun.passed(step);
      else if (index > wrongAt || judgement.passed) testRun.skipped(step);
      else testRun.failed(step, failure(step, judgement, caveats));
    }
    if (steps.length > 0 && wrongAt >= 0) return;
    if (judgement.knownGap === 'open') testRun.skipped(item);
    else if (judgement.passed) testRun.passed(item, run.durationMs);
    else testRun.failed(item, failure(item, judgement, caveats), run.durationMs);
  }

  /** Runs the cases once more, in the person's Claude Code, which reads the saved files. */
  function confirm(dryRuns: FinishedRun<ListedCase, DryRun>[], executor: ConfirmRunner) {
    const saved = new ProjectReader(machine);
    const runs = dryRuns.flatMap(run => ('error' in run ? [] : { project: run.input.project, request: run.request }));
    const started = startedByAll(runs, saved);
    return runLogged(
      'Cases in Claude Code',
      {
        inputs: dryRuns,
        prepare: ({ input: { found, project } }, scratch) => caseJob(found, project, scratch, saved),
        executor,
        onStart: ({ input }) => start(input),
        onFinish: ({ input: dry, ...run }) =>
          show(dry, judgeConfirmed(dry.input.found, dry.input.project, saved, dry, run)),
      },
      { ...host, consent: () => consentToConfirm(services, started, unseenByClaude(started.hooks)) },
    );
  }

  try {
    const executor = profile === 'confirm' && (await confirmRunnerFor(claudeProgram(), host));
    const meter = profile === 'coverage' ? await coverageMeter(reader) : undefined;
    const dryRuns = await runLogged(
      'Cases',
      {
        inputs: cases,
        prepare({ found, project }, scratch) {
          const job = caseJob(found, project, scratch, reader);
          return meter?.traced(job, project, scratch) ?? job;
        },
        executor: dryRunner,
        onStart(listed) {
          if (!executor) start(listed);
        },
        onFinish(run) {
          if ('result' in run) meter?.add(run.result);
          if (!executor) show(run, judgeCase(run.input.found, run.input.project, reader, run));
        },
      },
      host,
    );
    if (executor) await confirm(dryRuns, executor);
    const mods = [...groupBy(cases, ({ project }) => project)].flatMap(([project, own]) =>
      modsOverCases(
        own.map(({ found }) => found),
        project,
        reader,
      ),
    );
    // After a cancel, the lines of the cases that did not run would pass for unreached.
    const measured = meter && !stop.signal.aborted ? showCoverage(testRun, meter.finish()) : [];
    for (const note of [...measured, ...modNotes(mods)]) testRun.appendOutput(`${oneLine(note)}\r\n`);
  } catch (error) {
    if (!(error instanceof RunRefused || error instanceof ClaudeFailed)) throw error;
    void vscode.window.showWarningMessage(error.message);
  }
}

/** A case takes its state from its steps. With one of its own, a failure would count twice. */
const countedItems = ({ item, steps }: ListedCase) => (steps.length > 0 ? steps : [item]);

const oneLine = (text: string) => text.replace(/\p{Cc}+/gu, ' ');

function labelOf({ passed, knownGap }: Judgement): string {
  if (knownGap === 'open') return KNOWN_GAP;
  return passed ? 'ok' : 'FAILED';
}

function confirmationNotes({ real }: ConfirmedJudgement): string[] {
  return real ? [remarkOn(real) ?? `Confirmed in Claude Code ${real.version}.`, ...real.caveats] : [];
}

function caveatsOf(run: FinishedRun<ListedCase, DryRun>): string[] {
  const { unsavedIn } = run.input;
  const caveats = 'result' in run ? unsavedCaveats(run.result.report, { sources: run.request.with }) : [];
  if (unsavedIn)
    caveats.push(`This uses your unsaved changes to ${basename(unsavedIn)}. "hookwright test" reads the saved file.`);
  return caveats;
}

function failure({ uri, range }: vscode.TestItem, judgement: Judgement, caveats: string[]): vscode.TestMessage {
  const { expected, actual } = judgement;
  const message = [judgement.message, ...caveats].join(' ');
  const shown =
    expected && actual ? vscode.TestMessage.diff(message, expected, actual) : new vscode.TestMessage(message);
  return Object.assign(shown, {
    location: uri && range && new vscode.Location(uri, range),
    contextValue: 'hookwrightCase',
  });
}
