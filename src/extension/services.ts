import type * as vscode from 'vscode';
import type { Machine } from '../node/machine';
import type { Results } from './results';
import type { Server } from './server';
import type { Writer } from './writer';

/** What main.ts hands to every feature. */
export interface Services {
  context: vscode.ExtensionContext;
  machine: Machine;
  server: Server;
  results: Results;
  writer: () => Promise<Writer>;
}
