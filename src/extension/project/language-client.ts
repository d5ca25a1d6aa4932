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
  type DocumentSelector,
  type ErrorHandler,
} from 'vscode-languageclient/node';
import { pathOfUri } from '../../node/files/paths';
import { stackOf, withoutMessage } from '../../node/log-error';
import { FILES_CHANGED, type Watchers } from '../../protocol/requests';
import { log } from '../workbench/log';

const MOST_RESTARTS = 5;
const BATCH_MS = 100;

/** The server minds only the paths that it has consulted. A new plugin can appear where it has not looked. */
const PLUGIN_MARKS = '**/{hooks/hooks.json,.claude-plugin/plugin.json,.claude-plugin}';

/** The protocol's trace holds the text of files. The client traces nothing to a channel that is off. */
const noTrace: vscode.LogOutputChannel = {
  ...log,
  logLevel: vscode.LogLevel.Off,
  onDidChangeLogLevel: () => vscode.Disposable.from(),
};

function logCrashes(output: Readable): void {
  createInterface({ input: output }).on('line', line => {
    const told = withoutMessage(line);
    if (told) log.error(told);
  });
}

class DiscreetClient extends LanguageClient {
  override error(message: string, cause?: unknown, showNotification?: boolean | 'force'): void {
    const stack = stackOf(cause);
    super.error(message.replace(/ with message: .*/s, '.'), stack, showNotification);
  }
}

function editorWatchers(): Watchers {
  const excluded = (vscode.workspace.workspaceFolders ?? []).flatMap(folder => {
    const patterns = vscode.workspace
      .getConfiguration('files', folder)
      .get<Record<string, boolean>>('watcherExclude', {});
    return Object.keys(patterns).filter(pattern => patterns[pattern]);
  });
  return { since: performance.timeOrigin, excluded };
}

/** The client's own forwarding waits for a pause, which a busy build never leaves. */
function forwardChanges(client: LanguageClient): vscode.Disposable {
  const paths: string[] = [];
  const send = () => {
    const batch = { paths: paths.splice(0) };
    // A server that is down reads everything when it starts.
    if (client.isRunning()) client.sendNotification(FILES_CHANGED, batch).catch(() => undefined);
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**');
  for (const onEvent of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
    onEvent(uri => {
      if (paths.length === 0) setTimeout(send, BATCH_MS);
      paths.push(pathOfUri(uri));
    });
  }
  return watcher;
}

export function createClient(context: vscode.ExtensionContext, documentSelector: DocumentSelector): LanguageClient {
  const newPlugins = vscode.workspace.createFileSystemWatcher(PLUGIN_MARKS, false, true, true);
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
    { module: context.asAbsolutePath('dist/server.js'), transport: TransportKind.ipc },
    {
      documentSelector,
      initializationOptions: editorWatchers,
      synchronize: { fileEvents: newPlugins },
      errorHandler,
      outputChannel: log,
      traceOutputChannel: noTrace,
      stdioOptions: { stdout: logCrashes, stderr: logCrashes },
    },
  );
  const usual = client.createDefaultErrorHandler(MOST_RESTARTS);
  context.subscriptions.push(newPlugins, forwardChanges(client));
  let starts = 0;
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) log.info(`The language server ${starts++ === 0 ? 'started' : 'restarted'}.`);
  });
  return client;
}
