import type { Connection } from 'vscode-languageserver/node';
import { codeFilesOf } from '../core/checking/code/code-files';
import { configure } from '../core/configuration/configuration';
import { suspectsAmong } from '../core/checking/rules/findings-of-hooks';
import { diskFacts } from '../node/check/disk-facts';
import type { Requests } from '../protocol/requests';
import type { Analysis } from './analysis';
import type { Workspace } from './workspace';

export function serve<Method extends keyof Requests>(
  connection: Connection,
  method: Method,
  handler: (params: Requests[Method]['params']) => Requests[Method]['result'],
): void {
  connection.onRequest<unknown, unknown>(method, handler);
}

export function serveConfiguration(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  serve(connection, 'hookwright/configuration', ({ project, also }) =>
    configure(project, workspace.files(project, also)),
  );
  serve(connection, 'hookwright/suspects', ({ project, hookIds }) =>
    suspectsAmong(analysis.findings, workspace.files(project), hookIds),
  );
  serve(connection, 'hookwright/scripts', ({ project, hooks }) => {
    const facts = diskFacts(workspace.reader);
    return hooks.map(hook => codeFilesOf(hook, { project, home: facts.home }, facts));
  });
}
