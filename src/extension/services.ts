import type * as vscode from 'vscode';
import type { Machine } from '../node/machine';
import type { Projects } from './project/projects';
import type { Results } from './project/results';
import type { Server } from './project/server';
import type { Writer } from './writing/writer';

/** What main.ts hands to every feature. */
export interface Services {
  context: vscode.ExtensionContext;
  machine: Machine;
  server: Server;
  projects: Projects;
  results: Results;
  writer: () => Promise<Writer>;
}
