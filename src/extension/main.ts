import type * as vscode from 'vscode';
import { thisMachine } from '../node/machine';
import * as run from './run/register';
import { Server } from './server';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const machine = thisMachine();
  server = new Server(context, machine);
  run.register({ context, machine, server });
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
