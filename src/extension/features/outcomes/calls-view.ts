import * as vscode from 'vscode';
import { hookName } from '../../../core/configuration/hook';
import { MOST_CALLS } from '../../../core/history/call';
import type { ExplainedCall } from '../../../core/history/calls/explain';
import { callRow, hookLine } from '../../../core/history/calls/rows';
import { byTime, safeText } from '../../../core/history/outcomes/outcome';
import { below } from '../../../core/paths';
import { lifecyclePosition } from '../../../core/spec/events';
import type { CallRow, CallsRequest, ToCallsView } from '../../../protocol/calls-view';
import type { RunTarget } from '../../../protocol/requests';
import { RowSender } from '../../../protocol/row-sync';
import { chooseProject, openFolders, projectTag, requireFolder } from '../../project/projects';
import type { Services } from '../../services';
import { logFailures } from '../../workbench/commands';
import { chooseHook } from '../../workbench/quick-pick';
import { reveal } from '../../workbench/reveal';
import { applyFix, CALL_ACTIONS, saveSteps, targetOf } from './call-actions';
import { CallFeed } from './call-feed';
import { onceEach, type Feed } from './feed';

/** The Calls part of the panel. It works nothing out while it is not on screen. */
export class CallsView {
  private readonly opening = new vscode.EventEmitter<void>();
  readonly onWillOpen = this.opening.event;
  private readonly calls: CallFeed;
  private view?: vscode.WebviewView;
  /** Absent while the page shows something else. */
  private sender?: RowSender<CallRow>;
  /** The followed hook, for which the rows were made. */
  private sentFor?: string;
  private openedId?: string;
  private wantsReveal = false;
  private isFixing = false;

  constructor(
    private readonly services: Services,
    private readonly feed: Feed,
  ) {
    this.calls = new CallFeed(services, feed);
    services.context.subscriptions.push(
      this.opening,
      feed.onDidChange(logFailures(() => (this.sender && !this.calls.hasSettings ? this.refresh() : this.post()))),
      services.projects.onDidChange(() => this.refresh()),
    );
  }

  /** Call when the panel's page is ready, and with nothing when it is gone. */
  attach(view?: vscode.WebviewView): void {
    [this.view, this.sender] = [view, undefined];
    this.revealIfWanted();
  }

  /** Shows all calls, or those of one hook. */
  async open(followed?: { project: string; hookId?: string }): Promise<void> {
    if (followed) {
      await this.services.projects.reload(followed.project);
      await this.calls.readSettings();
      this.calls.follow(followed.project, followed.hookId);
    } else this.calls.unfollow();
    this.wantsReveal = true;
    this.opening.fire();
    await vscode.commands.executeCommand('hookwright.outcomes.focus');
    this.revealIfWanted();
    this.post();
  }

  async refresh(): Promise<void> {
    if (!this.view?.visible || !this.sender) return;
    // A session may start in another folder meanwhile.
    do await this.calls.readSettings();
    while (!this.calls.hasSettings);
    this.post();
  }

  async receive(request: CallsRequest): Promise<unknown> {
    switch (request.kind) {
      case 'show':
        [this.sender, this.openedId] = [new RowSender(), undefined];
        this.post();
        return this.refresh();
      case 'hide':
        return (this.sender = undefined);
      case 'open':
        this.openedId = request.id;
        return this.post();
      case 'unfollow':
        this.calls.unfollow();
        return this.post();
      case 'act': {
        const found = this.listed(this.calls.diagnosis()?.project).find(
          ({ explained }) => explained.call.id === request.id,
        );
        const hook = found?.explained.hooks.find(line => line.hook && line.hook.id === request.hookId)?.hook;
        if (!found || (request.hookId && !hook)) return undefined;
        return CALL_ACTIONS[request.action]({ ...found.explained, project: found.project }, hook);
      }
      case 'saveSteps': {
        const chosen = this.listed(this.calls.diagnosis()?.project).flatMap(({ explained, project }) =>
          request.ids.includes(explained.call.id) ? { ...explained, project } : [],
        );
        return saveSteps(this.services, chosen);
      }
      default:
        return this.actOnFollowed(request.kind);
    }
  }

  private async actOnFollowed(action: 'fix' | 'goToFollowed' | 'runFollowed'): Promise<unknown> {
    const diagnosis = this.calls.diagnosis();
    if (!diagnosis) return undefined;
    const { project, hook, fix } = diagnosis;
    if (action === 'goToFollowed') return reveal(hook.source.path, hook.line);
    if (action === 'runFollowed') return vscode.commands.executeCommand('hookwright.runHook', targetOf(project, hook));
    // A second press would add a second copy.
    if (!fix || this.isFixing) return undefined;
    this.isFixing = true;
    return applyFix(this.services, project, fix)
      .then(() => this.refresh())
      .finally(() => (this.isFixing = false));
  }

  private revealIfWanted(): void {
    if (!this.view || !this.wantsReveal) return;
    this.wantsReveal = false;
    this.send({ type: 'revealCalls' });
  }

  private listed(only?: string): { project: string; explained: ExplainedCall }[] {
    const all = (only ? [only] : openFolders()).flatMap(project =>
      this.calls.callsOf(project).map(explained => ({ project, explained })),
    );
    return onceEach(all, ({ explained }) => explained.call).sort((a, b) => byTime(b.explained.call, a.explained.call));
  }

  private post(): void {
    if (!this.view?.visible || !this.sender) return;
    const diagnosis = this.calls.diagnosis();
    const followedId = diagnosis?.hook.id;
    const listed = this.listed(diagnosis?.project)
      .filter(({ explained }) => !diagnosis || explained.hooks.some(({ hook }) => hook?.id === followedId))
      .slice(0, MOST_CALLS);
    if (followedId !== this.sentFor) [this.sender, this.sentFor] = [new RowSender(), followedId];
    const sources = listed.map(({ project, explained }) => ({
      id: explained.call.id,
      source: explained,
      toRow: () => ({
        ...callRow(explained, followedId),
        project: projectTag(project),
        inProject: below(project, explained.call.input),
      }),
    }));
    const opened = listed.find(({ explained }) => explained.call.id === this.openedId)?.explained;
    this.send({
      type: 'calls',
      ...this.sender.update(sources),
      opened: opened && { id: opened.call.id, hooks: opened.hooks.map(hookLine) },
      followed: diagnosis && {
        id: diagnosis.hook.id,
        name: safeText(hookName(diagnosis.hook)),
        event: diagnosis.hook.event,
        project: projectTag(diagnosis.project),
        sentence: diagnosis.sentence,
        fix: diagnosis.fix?.label,
        silentOn: diagnosis.silentOn,
      },
      notes: diagnosis ? [] : this.calls.modNotes,
      hasSettings: this.calls.hasSettings,
      loading: this.feed.loading,
      hasFolder: openFolders().length > 0,
    });
  }

  private send(message: ToCallsView): void {
    void this.view?.webview.postMessage(message);
  }
}

async function pickHook({ projects }: Services, project: string): Promise<string | undefined> {
  const { hooks, ignoredFiles } = await projects.reload(project);
  if (hooks.length === 0)
    return void vscode.window.showInformationMessage(ignoredFiles[0]?.why ?? 'This project has no hooks yet.');
  const sorted = hooks.toSorted((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event));
  return (await chooseHook(sorted, 'Which hook did not fire?'))?.id;
}

/** Opens the calls, as one hook saw them. */
export async function whyNotFired(services: Services, view: CallsView, given?: RunTarget): Promise<void> {
  if (!requireFolder('Open a folder to see the calls of its sessions.')) return;
  const project = given?.project ?? (await chooseProject(services.machine, given?.file));
  const hookId = project && (given?.hookId ?? (await pickHook(services, project)));
  if (project && hookId) await view.open({ project, hookId });
}
