import * as vscode from 'vscode';
import type { Report } from '../../../core/running/dry-run/report';
import { deciders, stopsCall } from '../../../core/running/probe/judge';
import { isProbeable, whyEventIsNotProbed, whyNotProbed } from '../../../core/running/probe/probeable';
import { PROBED_EVENTS } from '../../../core/spec/events';
import type { JsonObject } from '../../../core/spec/shape';
import { either } from '../../../core/wording';
import type { FromProbeView, ToProbeView } from '../../../protocol/probe-view';
import { hookTarget, type RunTarget } from '../../../protocol/requests';
import { chooseProject } from '../../project/projects';
import { configurationFor, Subject } from '../../running/subject';
import type { Services } from '../../services';
import { hookItem } from '../../workbench/hook-item';
import { loadPage } from '../../workbench/webview-page';
import { keepAsCases } from './keep';
import { ProbeSession } from './session';

/** The probe view. There is one, and it shows the latest guard that was asked for. */
export class ProbePanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private session?: ProbeSession;
  /** Counts sessions, so that the view can tell a new starting call from an edited one. */
  private opened = 0;

  constructor(private readonly services: Services) {
    const refresh = () => void this.session?.refresh();
    services.context.subscriptions.push(
      services.server.onDidChange(refresh),
      vscode.workspace.onDidSaveTextDocument(refresh),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.post()),
    );
  }

  /** Without an input of its own, the target starts from `lastRun`, if its hook stopped that call. */
  async open(target: RunTarget & { project: string }, lastRun?: Report): Promise<void> {
    const { configuration, draft } = await configurationFor(this.services.server, target.project, target);
    const hook = configuration.hooks.find(({ id }) => id === target.hookId);
    const gone = target.hookId && !hook ? 'That hook has changed. Probe it again from its new place.' : undefined;
    const refusal = gone ?? (hook ? whyNotProbed(hook) : whyEventIsNotProbed(target.event));
    if (refusal) return void vscode.window.showWarningMessage(refusal);

    // Its own rows were run since, so the last run says nothing of where the person wants to start.
    const isOpen = hook && !target.input && this.session?.subject.hook?.id === hook.id;
    if (!this.session || !isOpen) {
      this.session?.cancel();
      const subject = new Subject(this.services, { ...target, draft }, configuration, hook, true);
      const input = target.input ?? stoppedInput(lastRun, hook?.id);
      this.session = new ProbeSession(this.services, subject, input, () => this.post());
      this.opened++;
    }
    this.show();
    await this.session.probe();
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private show(): void {
    if (!this.panel) {
      const { extensionUri } = this.services.context;
      this.panel = vscode.window.createWebviewPanel('hookwright.probe', 'Probe', vscode.ViewColumn.Active, {
        enableFindWidget: true,
        retainContextWhenHidden: true,
      });
      this.panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
      this.panel.webview.onDidReceiveMessage((message: FromProbeView) => this.receive(message));
      this.panel.onDidDispose(() => {
        this.session?.cancel();
        this.panel = this.session = undefined;
      });
      loadPage(this.panel.webview, extensionUri, 'probe');
    }
    this.panel.reveal();
    this.post();
  }

  private post(): void {
    if (!this.session) return;
    const message: ToProbeView = { type: 'state', session: this.opened, state: this.session.state };
    void this.panel?.webview.postMessage(message);
  }

  private receive(message: FromProbeView): unknown {
    const { session } = this;
    if (!session) return;
    switch (message.type) {
      case 'ready':
        return this.post();
      case 'setFrom':
        return session.setFrom(message.text);
      case 'probe':
        return session.probe();
      case 'cancel':
        return session.cancel();
      case 'keep':
        return session.last && keepAsCases(this.services, session.last.plan, session.last.probe);
      case 'manageTrust':
        return vscode.commands.executeCommand('workbench.trust.manage');
      case 'run': {
        const target = session.targetOfRow(message.id);
        return target && vscode.commands.executeCommand('hookwright.runEvent', target);
      }
    }
  }
}

function stoppedInput(report: Report | undefined, hookId: string | undefined): JsonObject | undefined {
  if (!report || !deciders(report).some(({ id }) => id === hookId)) return undefined;
  return stopsCall(report) ? report.payload : undefined;
}

/** Completes a target, by asking for the project and the hook where it names none. */
export async function pickGuard(
  { machine, server }: Services,
  given?: RunTarget,
): Promise<(RunTarget & { project: string }) | undefined> {
  const project = given?.project ?? (await chooseProject(machine, given?.file));
  if (!project) return undefined;
  if (given?.event) return { ...given, project };

  const { hooks } = await server.request('hookwright/configuration', { project });
  const onToolCalls = hooks.filter(({ event }) => PROBED_EVENTS.includes(event));
  const items = onToolCalls.filter(isProbeable).map(hook => ({ ...hookItem(hook), hook }));
  if (items.length === 0) {
    const none = `This project has no hook on ${either(PROBED_EVENTS)} to probe. "Add a Recipe" offers some.`;
    return void vscode.window.showInformationMessage((onToolCalls[0] && whyNotProbed(onToolCalls[0])) ?? none);
  }
  const options = { placeHolder: 'Which guard?', matchOnDescription: true, matchOnDetail: true };
  const { hook } = (await vscode.window.showQuickPick(items, options)) ?? {};
  return hook && { ...hookTarget(hook), project };
}
