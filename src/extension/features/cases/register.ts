import type * as vscode from 'vscode';
import type { SessionSeed } from '../../../core/history/calls/as-steps';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands, tickStep } from '../../workbench/commands';
import { afterActivation, lazily } from '../../workbench/lazily';
import { showNotice } from '../../writing/show-notice';

export function register(services: Services): void {
  const explorer = lazily(services, async () => new (await import('./explorer')).CaseExplorer(services));
  afterActivation(services, explorer);

  async function save(seed: CaseSeed | SessionSeed) {
    const saved = await (await import('./save-case')).saveCase(services, seed);
    if (!saved) return;
    if (!saved.notice.failed) tickStep('case');
    (await explorer()).refresh();
    // The Test Explorer lists the cases of open folders only.
    const offers = openFolders().includes(seed.project) ? ['Run Cases'] : [];
    if (await showNotice(services, saved.notice, ...offers)) await (await explorer()).runFile(saved.path);
  }

  registerCommands(services, {
    'hookwright.runCases': async (path?: unknown) =>
      (await explorer()).runFile(typeof path === 'string' ? path : undefined),
    'hookwright.probeCase': async (item?: vscode.TestItem) =>
      (await import('./explorer')).probeCase(services, (await explorer()).listed(item)),
    // The button on a failure's message passes the test beside that message.
    'hookwright.traceCase': async (from?: vscode.TestItem | { test?: vscode.TestItem }) =>
      (await import('./explorer')).traceCase(
        services,
        (await explorer()).listed(from && 'id' in from ? from : from?.test),
      ),
    'hookwright.saveCase': save,
  });
}
