import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FoundCase } from '../../../core/running/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../../../core/running/cases/judge';
import { ClaudeFailed } from '../../../core/running/confirm/claude-failed';
import { remarkOn } from '../../../core/running/confirm/confirmation';
import { caseJob, judgeCase, judgeConfirmed, type ConfirmedJudgement } from '../../../node/cases/case-job';
import { ProjectReader } from '../../../node/files/project-reader';
import {
  confirmRunnerFor,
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

export interface ListedCase {
  item: vscode.TestItem;
  found: FoundCase;
  project: string;
  /** The path of its file, if it was read from text that is not saved. */
  unsavedIn?: string;
}

/** Like a dry run, this reads hooks from the editor, and says so where that differs from the disk. */
export async function runCases(
  services: Services,
  cases: ListedCase[],
  testRun: vscode.TestRun,
  inClaudeCode: boolean,
): Promise<void> {
  const { machine } = services;
  const reader = new ProjectReader(machine, unsavedText);
  const stop = new AbortController();
  testRun.token.onCancellationRequested(() => stop.abort());
  if (testRun.token.isCancellationRequested) stop.abort();
  const host = runHost(services, stop.signal);
  for (const { item } of cases) testRun.enqueued(item);

  function show(run: FinishedRun<ListedCase, DryRun>, judgement: ConfirmedJudgement) {
    const { item, found } = run.input;
    const caveats = [...confirmationNotes(judgement), ...caveatsOf(run)];
    const lines = [`${labelOf(judgement)}  ${found.name}: ${judgement.message}`, ...caveats];
    testRun.appendOutput(`${lines.map(line => line.replace(/\p{Cc}+/gu, ' ')).join('\r\n    ')}\r\n`, undefined, item);
    if (judgement.knownGap) item.description = judgement.knownGap === 'open' ? KNOWN_GAP : 'gap closed';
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
        onStart: ({ input }) => testRun.started(input.item),
        onFinish: ({ input: dry, ...run }) =>
          show(dry, judgeConfirmed(dry.input.found, dry.input.project, saved, dry, run)),
      },
      { ...host, consent: () => consentToConfirm(services, started, unseenByClaude(started.hooks)) },
    );
  }

  try {
    const executor = inClaudeCode && (await confirmRunnerFor(claudeProgram(), host));
    const dryRuns = await runLogged(
      'Cases',
      {
        inputs: cases,
        prepare: ({ found, project }, scratch) => caseJob(found, project, scratch, reader),
        executor: dryRunner,
        onStart({ item }) {
          if (!executor) testRun.started(item);
        },
        onFinish(run) {
          if (!executor) show(run, judgeCase(run.input.found, run.input.project, reader, run));
        },
      },
      host,
    );
    if (executor) await confirm(dryRuns, executor);
  } catch (error) {
    if (!(error instanceof RunRefused || error instanceof ClaudeFailed)) throw error;
    void vscode.window.showWarningMessage(error.message);
  }
}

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
  return Object.assign(shown, { location: uri && range && new vscode.Location(uri, range) });
}
