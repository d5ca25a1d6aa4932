import type * as vscode from 'vscode';
import { thisMachine } from '../node/machine';
import * as cases from './cases/register';
import * as claudeSetup from './claude-setup/register';
import * as fixes from './fixes/register';
import { lazily } from './lazily';
import { log } from './log';
import * as outcomes from './outcomes/register';
import * as probe from './probe/register';
import * as recipes from './recipes/register';
import { Results } from './results';
import * as run from './run/register';
import { Server } from './server';
import type { Services } from './services';
import * as sidebar from './sidebar/register';

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const machine = thisMachine();
  server = new Server(context, machine);
  const services: Services = {
    context,
    machine,
    server,
    results: new Results(server),
    writer: lazily({ context }, async () => new (await import('./writer')).Writer(services.server, machine)),
  };
  context.subscriptions.push(log, services.results);
  for (const feature of [run, probe, sidebar, outcomes, cases, recipes, fixes, claudeSetup]) feature.register(services);
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}
