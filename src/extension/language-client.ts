// A module of its own, so that the library is loaded only when the server starts.
import {
  CloseAction,
  ErrorAction,
  LanguageClient,
  TransportKind,
  type ErrorHandler,
  type LanguageClientOptions,
} from 'vscode-languageclient/node';

const MOST_RESTARTS = 5;

export function createClient(module: string, options: LanguageClientOptions): LanguageClient {
  const errorHandler: ErrorHandler = {
    // A write to a server that has just died fails. By default that ends the client for good, before it can restart.
    error: () => ({ action: ErrorAction.Continue, handled: true }),
    async closed() {
      const result = await usual.closed();
      return { ...result, handled: result.action === CloseAction.Restart };
    },
  };
  const client = new LanguageClient(
    'hookwright',
    'Hookwright',
    { module, transport: TransportKind.ipc },
    { ...options, errorHandler },
  );
  const usual = client.createDefaultErrorHandler(MOST_RESTARTS);
  return client;
}
