import type { Connection } from 'vscode-languageserver/node';
import { lensesFor } from '../core/language/lenses';
import type { RunTarget } from '../protocol/requests';
import { rangeOf, type Workspace } from './workspace';

export function serveLenses(connection: Connection, workspace: Workspace): void {
  connection.onCodeLens(({ textDocument }) => {
    const { file } = workspace.find(textDocument.uri) ?? {};
    if (!file) return [];
    return lensesFor(file).map(({ span, event, hookId }) => {
      const target: RunTarget = { event, hookId, file: file.source.path };
      const action = hookId
        ? { title: '$(play)\u00a0Run with sample input', command: 'hookwright.runHook' }
        : { title: '$(run-all)\u00a0Run event', command: 'hookwright.runEvent' };
      return { range: rangeOf(file, span), command: { ...action, arguments: [target] } };
    });
  });
}
