import * as vscode from 'vscode';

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
