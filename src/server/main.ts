import { createConnection, ProposedFeatures, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { serveLenses } from './lenses';
import { serveConfiguration } from './requests';
import { Workspace } from './workspace';

const connection = createConnection(ProposedFeatures.all);
const workspace = new Workspace(connection);

connection.onInitialize(({ workspaceFolders }) => {
  workspace.setFolders(workspaceFolders);
  return {
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      codeLensProvider: {},
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  connection.workspace.onDidChangeWorkspaceFolders(() => {
    void connection.workspace.getWorkspaceFolders().then(folders => workspace.setFolders(folders));
  });
  serveConfiguration(connection, workspace);
});

serveLenses(connection, workspace);
connection.listen();
