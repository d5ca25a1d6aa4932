import * as vscode from 'vscode';
import { handlerText } from '../../../core/configuration/hook';
import { plural } from '../../../core/wording';
import type { ProbePlan } from '../../../node/probe/plan-probe';
import { commandList } from '../../running/run-host';

/** One question before a probe. Probe again asks only if it would run more, or another command. */
export class ProbeConsent {
  private agreed?: { runs: number; commands: string[] };

  async to({ hooks, mostRuns, starts, request }: ProbePlan): Promise<boolean> {
    const commands = hooks.map(hook => handlerText(hook.written));
    const { agreed } = this;
    if (agreed && mostRuns <= agreed.runs && commands.every(command => agreed.commands.includes(command))) return true;

    const detail = [
      'Hookwright never performs these calls, but the hooks really run on them, with your permissions:',
      commandList(commands),
      ...(request.input
        ? []
        : [
            `It tries ${starts.filter(({ decoyOf }) => !decoyOf).length} common calls, and varies only those that are blocked or approved, so it usually needs far fewer runs.`,
          ]),
      'Harmless calls go first. If a hook executes one, nothing else is sent.',
    ].join('\n\n');
    const question = `Probe with up to ${plural(mostRuns, 'run')}?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Probe'))) return false;
    this.agreed = { runs: mostRuns, commands };
    return true;
  }
}
