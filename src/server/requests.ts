import type { Connection } from 'vscode-languageserver/node';
import { codeFilesOf } from '../core/checking/code/remembered';
import { suspectsAmong } from '../core/checking/rules/findings-of-hooks';
import { configure } from '../core/configuration/configuration';
import { EditRefused } from '../core/configuration/edit/change';
import { versionOf } from '../core/editing/sidebar/intent';
import { diskFacts } from '../node/check/disk-facts';
import { readContent } from '../node/files/read-content';
import { logError } from '../node/log-error';
import type { FileWrite, Planned, Requests } from '../protocol/requests';
import type { Analysis } from './analysis';
import type { Workspace } from './workspace';

export function serve<Method extends keyof Requests>(
  connection: Connection,
  method: Method,
  handler: (params: Requests[Method]['params']) => Requests[Method]['result'],
): void {
  connection.onRequest<unknown, unknown>(method, (params: Requests[Method]['params']) => {
    try {
      return handler(params);
    } catch (error) {
      // The extension is told the message, and not where it came from.
      logError(error);
      throw error;
    }
  });
}

export function serveConfiguration(connection: Connection, workspace: Workspace, analysis: Analysis): void {
  serve(connection, 'hookwright/configuration', ({ project, also }) => {
    workspace.consulted.sweep();
    return configure(project, workspace.files(project, also));
  });
  serve(connection, 'hookwright/suspects', ({ project, hookIds }) =>
    suspectsAmong(analysis.findings, workspace.files(project), hookIds),
  );
  serve(connection, 'hookwright/scripts', ({ project, hooks }) => {
    const facts = diskFacts(workspace.reader);
    return hooks.map(hook => codeFilesOf(hook, { project, home: facts.home }, facts));
  });
}

export function planning(plan: () => Planned): Planned {
  try {
    return plan();
  } catch (error) {
    if (error instanceof EditRefused) return { refused: error.message };
    throw error;
  }
}

/** An editor evens out line endings, so the disk's text is the one to edit while the two say the same. */
export function rewrite({ reader }: Workspace, path: string, change: (text: string) => string): FileWrite {
  const [onDisk = '', current = ''] = [readContent(path)?.text, reader.content(path)?.text];
  const version = versionOf(current);
  return { path, version, text: change(versionOf(onDisk) === version ? onDisk : current) };
}
