import type { Connection } from 'vscode-languageserver/node';
import { configure } from '../core/config/configuration';
import { CHANGED, type Requests } from '../protocol/requests';
import type { Workspace } from './workspace';

export function serve<Method extends keyof Requests>(
  connection: Connection,
  method: Method,
  handler: (params: Requests[Method]['params']) => Requests[Method]['result'],
): void {
  connection.onRequest<unknown, unknown>(method, handler);
}

export function serveConfiguration(connection: Connection, workspace: Workspace): void {
  serve(connection, 'hookwright/configuration', ({ project, also }) =>
    configure(project, workspace.files(project, also)),
  );
  workspace.onChange(() => void connection.sendNotification(CHANGED));
}
