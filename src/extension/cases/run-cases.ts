import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { FoundCase } from '../../core/cases/case-file';
import { KNOWN_GAP, type Judgement } from '../../core/cases/judge';
import { caseJob, judgeCase } from '../../node/cases/case-job';
import { ProjectReader } from '../../node/files/project-reader';
import { dryRunner, RunRefused, type DryRun, type FinishedRun } from '../../node/run/gate';
import { runHost } from '../run-host';
import { runLogged } from '../run-logged';
import type { Services } from '../services';
import { unsavedCaveats, unsavedText } from '../unsaved';

export interface ListedCase {
  item: vscode.TestItem;
  found: FoundCase;
  project: string;
  /** The path of its file, if it was read from text that is not saved. */
  unsavedIn?: string;
}

/** Like a dry run, this reads hooks from the editor, and says so where that differs from the disk. */
export async function runCases(services: Services, cases: ListedCase[], testRun: vscode.TestRun): Promise<void> {
  const { machine } = services;
  const reader = new ProjectReader(machine, unsavedText);
  const stop = new AbortController();
  testRun.token.onCancellationRequested(() => stop.abort());
  if (testRun.token.isCancellationRequested) stop.abort();
  for (const { item } of cases) testRun.enqueued(item);

  function show(run: FinishedRun<ListedCase, DryRun>) {
    const { item, found, project } = run.input;
    const judgement = judgeCase(found, project, reader, run);
    const caveats = caveatsOf(run);
    const lines = [`${labelOf(judgement)}  ${found.name}: ${judgement.message}`, ...caveats];
    testRun.appendOutput(`${lines.map(line => line.replace(/\p{Cc}+/gu, ' ')).join('\r\n    ')}\r\n`, undefined, item);
    if (judgement.knownGap) item.description = judgement.knownGap === 'open' ? KNOWN_GAP : 'gap closed';
    if (judgement.knownGap === 'open') testRun.skipped(item);
    else if (judgement.passed) testRun.passed(item, run.durationMs);
    else testRun.failed(item, failure(item, judgement, caveats), run.durationMs);
  }

  try {
    await runLogged(
      'Cases',
      {
        inputs: cases,
        prepare: ({ found, project }, scratch) => caseJob(found, project, scratch, reader),
        executor: dryRunner,
        onStart: ({ item }) => testRun.started(item),
        onFinish: show,
      },
      runHost(services, stop.signal),
    );
  } catch (error) {
    if (!(error instanceof RunRefused)) throw error;
    void vscode.window.showWarningMessage(error.message);
  }
}

function labelOf({ passed, knownGap }: Judgement): string {
  if (knownGap === 'open') return KNOWN_GAP;
  return passed ? 'ok' : 'FAILED';
}

function caveatsOf(run: FinishedRun<ListedCase, DryRun>): string[] {
  const { unsavedIn } = run.input;
  const caveats = 'result' in run ? unsavedCaveats(run.result.report, run.request.with) : [];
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
