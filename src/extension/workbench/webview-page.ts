import * as vscode from 'vscode';
import { logFailures } from './commands';

/** Loads one of the bundles in dist/webview, under a policy that allows nothing else, and hears its messages. */
export function loadPage(
  webview: vscode.Webview,
  extensionUri: vscode.Uri,
  name: string,
  receive: (message: never) => unknown,
): vscode.Disposable {
  const root = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(root, file)).toString();
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; font-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  webview.options = { enableScripts: true, localResourceRoots: [root] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="UTF-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${asset('codicon.css')}">
    <link rel="stylesheet" href="${asset(`${name}.css`)}">
  </head>
  <body><script nonce="${nonce}" src="${asset(`${name}.js`)}"></script></body>
</html>`;
  return webview.onDidReceiveMessage(logFailures(message => receive(message as never)));
}
