// Talks to the built language server on a Windows computer, over loopback.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:net';
import { createMessageConnection } from 'vscode-languageserver/node';

/** As VS Code writes it, with a small drive letter and an escaped colon. */
export const uriOf = file => `file:///c%3A/${file.slice(3).split('\\').map(encodeURIComponent).join('/')}`;

export async function startLanguageServer(computer, project) {
  fs.cpSync('dist', computer.onLinux('C:\\extension\\dist'), { recursive: true });
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const ended = computer.node(['C:\\extension\\dist\\server.js', `--socket=${listener.address().port}`]);
  const failed = ended.then(({ stderr }) => Promise.reject(new Error(`The server ended. ${stderr}`)));
  const [socket] = await Promise.race([once(listener, 'connection'), failed]);
  listener.close();

  const connection = createMessageConnection(socket, socket);
  const diagnostics = new Map();
  connection.onNotification('textDocument/publishDiagnostics', sent => diagnostics.set(sent.uri, sent.diagnostics));
  connection.onRequest(() => null);
  connection.listen();
  await connection.sendRequest('initialize', {
    processId: null,
    capabilities: { workspace: { workspaceFolders: true } },
    workspaceFolders: [{ uri: uriOf(project), name: 'project' }],
  });
  await connection.sendNotification('initialized', {});
  return {
    diagnostics,
    request: (method, params) => connection.sendRequest(method, params),
    open: (file, text = computer.read(file)) =>
      connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uriOf(file), languageId: 'plaintext', version: 1, text },
      }),
    async stop() {
      await connection.sendNotification('exit');
      await ended;
      connection.dispose();
    },
  };
}
