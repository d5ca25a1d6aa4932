import type { Connection } from 'vscode-languageserver/node';
import { lensesFor } from '../core/editing/language/lenses';
import { eventNamed } from '../core/spec/events';
import type { RunTarget } from '../protocol/requests';
import { scriptLenses } from './scripts';
import { mayHoldHooks, rangeOf, type Workspace } from './workspace';

const RUN_HOOK = { title: '$(play)\u00a0Run with sample input', command: 'hookwright.runHook' };
const RUN_EVENT = { title: '$(run-all)\u00a0Run event', command: 'hookwright.runEvent' };
const PROBE = { title: 'Probe this guard', command: 'hookwright.probe' };
const VERIFY = { title: 'Verify Stop hook', command: 'hookwright.verifyStop' };

export function serveLenses(connection: Connection, workspace: Workspace): void {
  connection.onCodeLens(({ textDocument }) => {
    const { file } = workspace.find(textDocument.uri) ?? {};
    if (!file) return mayHoldHooks(textDocument.uri) ? [] : scriptLenses(workspace, textDocument.uri);
    return lensesFor(file).flatMap(({ span, event, hookId, probeable }) => {
      const target: RunTarget = { event, hookId, file: file.source.path };
      const trials = [...(eventNamed(event)?.loops ? [VERIFY] : []), ...(probeable ? [PROBE] : [])];
      const actions = hookId ? [RUN_HOOK, ...trials] : [RUN_EVENT];
      return actions.map(action => ({ range: rangeOf(file, span), command: { ...action, arguments: [target] } }));
    });
  });
}
