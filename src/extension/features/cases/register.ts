import type * as vscode from 'vscode';
import type { CaseSeed } from '../../../core/running/cases/new-case';
import { openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { registerCommands, tickStep } from '../../workbench/commands';
import { afterActivation, lazily } from '../../workbench/lazily';
import { showNotice } from '../../writing/show-notice';

export function register(services: Services): void {
  const explorer = lazily(services, async () => new (await import('./explorer')).CaseExplorer(services));
  afterActivation(services, explorer);

  async function save(seed: CaseSeed) {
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
    'hookwright.saveCase': save,
  });
}
