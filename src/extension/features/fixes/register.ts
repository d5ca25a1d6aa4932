import type { FileRepair } from '../../../core/checking/rules/rule';
import { FIX_COMMAND, REPAIR_COMMAND, type Planned } from '../../../protocol/requests';
import type { Problem } from '../../../protocol/sidebar-view';
import type { Services } from '../../services';
import { registerCommands } from '../../workbench/commands';
import { showNotice } from '../../writing/show-notice';

/** The commands behind quick fixes. As in any language, one that works says nothing. */
export function register(services: Services): void {
  const { server } = services;

  async function apply(plan: () => Promise<Planned>) {
    const notice = await (await services.writer()).apply(plan, 'Fixed.');
    if (notice.failed) void showNotice(services, notice);
  }

  registerCommands(services, {
    [FIX_COMMAND]: (problem: Problem) =>
      apply(() => server.request('hookwright/planFix', { problem, fromEditor: true })),
    [REPAIR_COMMAND]: (repair: FileRepair) => apply(() => server.request('hookwright/planRepair', { repair })),
  });
}
