import * as vscode from 'vscode';
import { versionOf } from '../../../core/editing/sidebar/intent';
import { canBeKept } from '../../../core/running/probe/as-cases';
import type { Probe, ProbedRow } from '../../../core/running/probe/result';
import { grouped, shownCall } from '../../../core/running/probe/summary';
import { maskedLike } from '../../../core/secrets';
import { keepRows, probeCasesFile } from '../../../node/probe/keep-rows';
import type { ProbePlan } from '../../../node/probe/plan-probe';
import { requireFolder } from '../../project/projects';
import { runHost } from '../../running/run-host';
import type { Services } from '../../services';
import { tickStep } from '../../workbench/commands';
import { showError } from '../../workbench/errors';
import { pickMany } from '../../workbench/questions';
import { plain } from '../../workbench/quick-pick';
import { currentText } from '../../writing/documents';
import { confirmWrites } from '../../writing/preview-writes';
import { showNotice } from '../../writing/show-notice';

const TITLE = 'Keep as cases';

export async function keepAsCases(services: Services, plan: ProbePlan, { rows }: Probe): Promise<void> {
  const { project } = plan.request.configuration;
  if (!requireFolder('Cases are saved in a project. Open a folder first.')) return;
  const chosen = await pickRows(
    maskedLike(rows, plan.request.input).filter(row => canBeKept(row, project)),
    project,
  );
  if (chosen.length === 0) return;
  await write(services, plan, chosen).catch(showError);
}

async function pickRows(rows: ProbedRow[], project: string): Promise<ProbedRow[]> {
  const items = grouped(rows).flatMap((group): (vscode.QuickPickItem & { row?: ProbedRow })[] => [
    { label: group.title, kind: vscode.QuickPickItemKind.Separator },
    ...[...group.causes.flatMap(cause => cause.rows), ...group.rows].map(row => ({
      label: plain(shownCall(row, project)),
      description: plain(row.problem ? `${row.label}, as a known gap` : row.label),
      picked: true,
      row,
    })),
  ]);
  const placeHolder = 'Which rows? A known gap is reported, and fails nothing.';
  const options = {
    title: TITLE,
    placeHolder,
    matchOnDescription: true,
  };
  return ((await pickMany(items, options)) ?? []).flatMap(({ row }) => row ?? []);
}

async function write(services: Services, plan: ProbePlan, rows: ProbedRow[]): Promise<void> {
  const { project } = plan.request.configuration;
  const path = probeCasesFile(project);
  // Planned again for the write, since the file may change while the preview is open.
  const planned = () => {
    const before = currentText(path);
    const { text, outcome, notes } = keepRows(rows, plan, before, services.machine, runHost(services).scratch);
    return { writes: text ? [{ path, version: versionOf(before), text }] : [], bounds: { project }, outcome, notes };
  };
  const { writes, outcome, notes } = planned();
  if (writes.length === 0) return void vscode.window.showInformationMessage(outcome);
  if (!(await confirmWrites(TITLE, 'Keep', writes, notes))) return;
  const notice = await (await services.writer()).apply(planned, outcome);
  if (!notice.failed) tickStep('case');
  if (await showNotice(services, notice, 'Run Cases'))
    await vscode.commands.executeCommand('hookwright.runCases', path);
}
