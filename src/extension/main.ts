import type * as vscode from 'vscode';
import { thisMachine } from '../node/machine';
import * as cases from './features/cases/register';
import * as claudeSetup from './features/claude-setup/register';
import * as fixes from './features/fixes/register';
import * as outcomes from './features/outcomes/register';
import * as probe from './features/probe/register';
import * as recipes from './features/recipes/register';
import * as run from './features/run/register';
import * as sidebar from './features/sidebar/register';
import { Projects } from './project/projects';
import { Results } from './project/results';
import { Server } from './project/server';
import type { Services } from './services';
import { lazily } from './workbench/lazily';
import { log } from './workbench/log';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const machine = thisMachine();
  server = new Server(context, machine);
  const services: Services = {
    context,
    machine,
    server,
    projects: new Projects(context, server, machine),
    results: new Results(server),
    writer: lazily({ context }, async () => new (await import('./writing/writer')).Writer(services.server, machine)),
  };
  context.subscriptions.push(log);
  for (const feature of [run, probe, sidebar, outcomes, cases, recipes, fixes, claudeSetup]) feature.register(services);
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
