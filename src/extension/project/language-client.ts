// A module of its own, so that the library is loaded only when the server starts.
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import * as vscode from 'vscode';
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  State,
  TransportKind,
  type ErrorHandler,
  type LanguageClientOptions,
} from 'vscode-languageclient/node';
import { log } from '../workbench/log';

const MOST_RESTARTS = 5;

/** The protocol's trace holds the text of files. The client traces nothing to a channel that is off. */
const noTrace: vscode.LogOutputChannel = {
  ...log,
  logLevel: vscode.LogLevel.Off,
  onDidChangeLogLevel: () => vscode.Disposable.from(),
};

/** An error's message can quote a file, so the log takes only its kind and the lines of its stack. */
const KIND_OR_FRAME = /^\w*Error\b|^FATAL ERROR\b.*|^ {4}at .+:\d+:\d+\)?$/gm;
const withoutMessage = (stack: string): string | undefined => stack.match(KIND_OR_FRAME)?.join('\n');

function logCrashes(output: Readable): void {
  createInterface({ input: output }).on('line', line => {
    const told = withoutMessage(line);
    if (told) log.error(told);
  });
}

class DiscreetClient extends LanguageClient {
  override error(message: string, cause?: unknown, showNotification?: boolean | 'force'): void {
    const stack = cause instanceof Error ? withoutMessage(cause.stack ?? '') : undefined;
    super.error(message.replace(/ with message: .*/s, '.'), stack, showNotification);
  }
}

export function createClient(module: string, options: LanguageClientOptions): LanguageClient {
  const errorHandler: ErrorHandler = {
    // A write to a server that has just died fails. By default that ends the client for good, before it can restart.
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    async closed() {
      const result = await usual.closed();
      return { ...result, handled: result.action === CloseAction.Restart };
    },
  };
  const client = new DiscreetClient(
    'hookwright',
    'Hookwright',
    { module, transport: TransportKind.ipc },
    {
      ...options,
      errorHandler,
      outputChannel: log,
      traceOutputChannel: noTrace,
      stdioOptions: { stdout: logCrashes, stderr: logCrashes },
    },
  );
  const usual = client.createDefaultErrorHandler(MOST_RESTARTS);
  let starts = 0;
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) log.info(`The language server ${starts++ === 0 ? 'started' : 'restarted'}.`);
  });
  return client;
}
