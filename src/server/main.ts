import { createConnection, ProposedFeatures, TextDocumentSyncKind } from 'vscode-languageserver/node';
import { thisMachine } from '../node/machine';
import { CHANGED, type Watchers } from '../protocol/requests';
import { Analysis } from './analysis';
import { serveDiagnostics } from './diagnostics';
import { serveFixes } from './fixes';
import { serveLanguage, serveLenses } from './language';
import { serveConfiguration } from './requests';
import { serveSidebar } from './sidebar';
import { Workspace } from './workspace';

const connection = createConnection(ProposedFeatures.all);
const workspace = new Workspace(connection, thisMachine());
const analysis = new Analysis(workspace);

connection.onInitialize(({ workspaceFolders, initializationOptions }) => {
  workspace.watchers = initializationOptions as Watchers | undefined;
  workspace.setFolders(workspaceFolders);
  return {
    capabilities: {
      textDocumentSync: TextDocumentSyncKind.Incremental,
      codeLensProvider: {},
      completionProvider: { triggerCharacters: ['"', '|', '$', '/', '.', "'"] },
      hoverProvider: true,
      documentLinkProvider: {},
      codeActionProvider: { codeActionKinds: ['quickfix'] },
      workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
    },
  };
});

connection.onInitialized(() => {
  connection.workspace.onDidChangeWorkspaceFolders(() => {
    void connection.workspace.getWorkspaceFolders().then(folders => workspace.setFolders(folders));
  });
  analysis.onChange = change => void connection.sendNotification(CHANGED, change);
  serveConfiguration(connection, workspace, analysis);
  serveDiagnostics(connection, workspace, analysis);
});

serveLenses(connection, workspace);
serveLanguage(connection, workspace, analysis);
serveFixes(connection, workspace, analysis);
serveSidebar(connection, workspace, analysis);
connection.listen();
