import * as vscode from 'vscode';
import { summaryOf } from '../../../core/editing/sidebar/guardrail-list';
import type { Report } from '../../../core/running/dry-run/report';
import { approvesCall, isDecidedBy, stopsCall } from '../../../core/running/probe/deciders';
import { isProbeable, isProbedAsGuard, whyNotProbed } from '../../../core/running/probe/probeable';
import type { Proposal } from '../../../core/running/probe/result';
import type { JsonObject } from '../../../core/spec/shape';
import { plural, shorten } from '../../../core/wording';
import type { FromProbeView } from '../../../protocol/probe-view';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import { chooseProject } from '../../project/projects';
import { configurationFor, HookSelection } from '../../running/hook-selection';
import { SessionPanel } from '../../running/session-panel';
import type { Services } from '../../services';
import { execute } from '../../workbench/commands';
import { pickOne } from '../../workbench/questions';
import { chooseHook, plain } from '../../workbench/quick-pick';
import { keepAsCases } from './keep';
import { ProbeSession } from './session';

/** The probe view. There is one, and it shows the latest hook that was asked for. */
export class ProbePanel extends SessionPanel<ProbeSession, FromProbeView> {
  constructor(services: Services) {
    super(services, { name: 'probe', column: vscode.ViewColumn.Active, retainContextWhenHidden: true });
  }

  /** Without an input of its own, the target starts from `lastRun`, if its hook stopped or approved that call. */
  async open(target: RunTarget & { project: string }, lastRun?: Report): Promise<void> {
    const { configuration, draft } = await configurationFor(this.services.projects, target.project, target);
    const hook = configuration.hooks.find(({ id }) => id === target.hookId);
    const gone = target.hookId && !hook ? 'That hook has changed. Probe it again from its new place.' : undefined;
    const refusal = gone ?? (hook && whyNotProbed(hook));
    if (refusal) return void vscode.window.showWarningMessage(refusal);

    // Its own rows were run since, so the last run says nothing of where the person wants to start.
    const isOpen = hook && !target.input && this.session?.selection.hook?.id === hook.id;
    if (!isOpen) {
      const selection = new HookSelection(this.services, { ...target, draft }, configuration, hook, true);
      const input = target.input ?? (hook && !isProbedAsGuard(hook) ? undefined : decidedInput(lastRun, hook?.id));
      this.replaceSession(new ProbeSession(this.services, selection, input, () => this.post()));
    }
    this.show('Probe');
    await this.session?.probe();
  }

  protected receive(message: FromProbeView, session: ProbeSession): unknown {
    const { last } = session.runs;
    switch (message.type) {
      case 'setFrom':
        return session.setFrom(message.text);
      case 'probe':
        return session.probe();
      case 'keep':
        return last && keepAsCases(this.services, last.plan, last.probe);
      case 'closeGaps':
        return last && closeGaps(last.plan.request.configuration.project, last.probe.proposals);
      case 'run': {
        const target = session.targetOfRow(message.id);
        return (
          target && vscode.commands.executeCommand(target.hookId ? 'hookwright.runHook' : 'hookwright.runEvent', target)
        );
      }
    }
  }
}

/** Opens the form of a guardrail. A probe of the common hazards may propose several. */
async function closeGaps(project: string, proposals: Proposal[]): Promise<unknown> {
  const items = proposals.map(({ guardrail, closes }) => ({
    label: plain(shorten(summaryOf(guardrail), 120)),
    description: `closes ${plural(closes, 'gap')}`,
    draft: guardrail,
  }));
  const options = { placeHolder: 'Which guardrail first?' };
  const picked = items.length > 1 ? await pickOne(items, options) : items[0];
  return execute('addGuardrail', picked && { project, draft: picked.draft });
}

function decidedInput(report: Report | undefined, hookId: string | undefined): JsonObject | undefined {
  if (!report || !isDecidedBy(hookId, report)) return undefined;
  return stopsCall(report) || approvesCall(report) ? report.payload : undefined;
}

/** Completes a target, by asking for the project and the hook where it names none. */
export async function pickHook(
  { machine, projects }: Services,
  given?: RunTarget,
): Promise<(RunTarget & { project: string }) | undefined> {
  const project = given?.project ?? (await chooseProject(machine, given?.file));
  if (!project) return undefined;
  if (given?.event) return { ...given, project };

  const { hooks } = await projects.reload(project);
  const probeable = [
    ...hooks.filter(isProbedAsGuard),
    ...hooks.filter(hook => isProbeable(hook) && !isProbedAsGuard(hook)),
  ];
  if (probeable.length === 0) {
    const none = 'This project has no hook to probe. "Add a Recipe" offers some.';
    return void vscode.window.showInformationMessage((hooks[0] && whyNotProbed(hooks[0])) ?? none);
  }
  const hook = await chooseHook(probeable, 'Which hook?');
  return hook && { ...hookTarget(hook), project };
}
