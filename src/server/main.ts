import { createConnection, ProposedFeatures, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { Analysis } from './analysis';
import { serveDiagnostics } from './diagnostics';
import { REPAIR_COMMAND, serveFixes } from './fixes';
import { serveLenses } from './lenses';
import { serveConfiguration } from './requests';
import { Workspace } from './workspace';

const connection = createConnection(ProposedFeatures.all);
const workspace = new Workspace(connection);
const analysis = new Analysis(workspace);

connection.onInitialize(({ workspaceFolders }) => {
  workspace.setFolders(workspaceFolders);
  return {
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      codeLensProvider: {},
      codeActionProvider: { codeActionKinds: ['quickfix'] },
      executeCommandProvider: { commands: [REPAIR_COMMAND] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  connection.workspace.onDidChangeWorkspaceFolders(() => {
    void connection.workspace.getWorkspaceFolders().then(folders => workspace.setFolders(folders));
  });
  serveConfiguration(connection, workspace);
  serveDiagnostics(connection, workspace, analysis);
});

serveLenses(connection, workspace);
serveFixes(connection, workspace, analysis);
connection.listen();
