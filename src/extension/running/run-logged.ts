import * as vscode from 'vscode';
import { runMany, RunRefused, type Batch, type FinishedRun, type RunHost } from '../../node/run/gate';
import type { Services } from '../services';
import { log } from '../workbench/log';
import { runHost } from './run-host';

/** Runs a batch through the gate, and notes its counts and its time in the log. */
export async function runLogged<Input, Result>(
  what: string,
  batch: Batch<Input, Result>,
  host: RunHost,
): Promise<FinishedRun<Input, Result>[]> {
  const started = Date.now();
  log.info(`${what}: ${batch.inputs.length} to run.`);
  try {
    const runs = await runMany(batch, host);
    const broken = runs.filter(run => 'error' in run).length;
    const cancelled = batch.inputs.length - runs.length;
    log.info(
      `${what}: ${runs.length - broken} ran, ${broken} could not run, ${cancelled} cancelled, in ${Date.now() - started} ms.`,
    );
    return runs;
  } catch (error) {
    log.warn(`${what}: refused or stopped after ${Date.now() - started} ms.`);
    throw error;
  }
}

type Progress = vscode.Progress<{ message: string; increment: number }>;

/** Does the work under a progress notification, whose Cancel button aborts the signal. */
export function cancellable<T>(
  title: string,
  work: (signal: AbortSignal, progress: Progress) => Promise<T>,
): Thenable<T> {
  return vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title, cancellable: true },
    (progress, token) => {
      const stop = new AbortController();
      token.onCancellationRequested(() => stop.abort());
      return work(stop.signal, progress);
    },
  );
}

/** Runs a batch under a notification that counts its runs. Undefined if the person, or the workspace, refuses. */
export async function runWithProgress<Input, Result>(
  services: Services,
  { what, title, consent }: { what: string; title: string; consent: RunHost['consent'] },
  batch: Batch<Input, Result>,
): Promise<FinishedRun<Input, Result>[] | undefined> {
  const total = batch.inputs.length;
  try {
    return await cancellable(title, (signal, progress) => {
      const onFinish = (_: unknown, done: number) =>
        progress.report({ message: `run ${done} of ${total}`, increment: 100 / total });
      return runLogged(what, { ...batch, onFinish }, { ...runHost(services, signal), consent });
    });
  } catch (error) {
    if (!(error instanceof RunRefused)) throw error;
    // Someone who has just said no needs no notice.
    if (!vscode.workspace.isTrusted) void vscode.window.showWarningMessage(error.message);
    return undefined;
  }
}
