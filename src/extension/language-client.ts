// A module of its own, so that the library is loaded only when the server starts.
export { LanguageClient, TransportKind } from 'vscode-languageclient/node';
