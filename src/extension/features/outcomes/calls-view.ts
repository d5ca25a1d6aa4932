import { basename } from 'node:path';
import * as vscode from 'vscode';
import { hookName } from '../../../core/configuration/hook';
import { MOST_CALLS } from '../../../core/history/call';
import type { ExplainedCall } from '../../../core/history/calls/explain';
import { callRow, hookLine } from '../../../core/history/calls/rows';
import { byTime, safeText } from '../../../core/history/outcomes/outcome';
import { below } from '../../../core/paths';
import { lifecyclePosition } from '../../../core/spec/events';
import type { CallsRequest, ToCallsView } from '../../../protocol/calls-view';
import type { RunTarget } from '../../../protocol/requests';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { hookItem } from '../../workbench/hook-item';
import { reveal } from '../../workbench/reveal';
import { applyFix, CALL_ACTIONS, targetOf } from './call-actions';
import { CallFeed } from './call-feed';
import type { Feed } from './feed';

/** Lets typing in a hook file settle. */
const SETTLE_MS = 200;

/** The Calls part of the panel. It works nothing out while it is not on screen. */
export class CallsView implements vscode.Disposable {
  private readonly calls: CallFeed;
  private readonly listeners: vscode.Disposable;
  private readonly reread = setTimeout(() => void this.refresh(), SETTLE_MS);
  private view?: vscode.WebviewView;
  /** What the page has, so that only news is sent. Absent while the page shows something else. */
  private sent?: WeakSet<ExplainedCall>;
  private sentFor?: string;
  private openedId?: string;
  private wantsReveal = false;
  private isFixing = false;

  constructor(
    private readonly services: Services,
    private readonly feed: Feed,
  ) {
    this.calls = new CallFeed(services, feed);
    this.listeners = vscode.Disposable.from(
      feed.onDidChange(() => this.post()),
      services.server.onDidChange(() => this.reread.refresh()),
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.reread.refresh()),
      vscode.workspace.onDidSaveTextDocument(() => this.reread.refresh()),
    );
  }

  /** Call when the panel's page is ready, and with nothing when it is gone. */
  attach(view?: vscode.WebviewView): void {
    [this.view, this.sent] = [view, undefined];
    this.revealIfWanted();
  }

  /** Shows all calls, or those of one hook. */
  async open(followed?: { project: string; hookId?: string }): Promise<void> {
    if (followed) {
      await this.calls.readSettings();
      this.calls.follow(followed.project, followed.hookId);
    } else this.calls.unfollow();
    this.wantsReveal = true;
    await vscode.commands.executeCommand('hookwright.outcomes.focus');
    this.revealIfWanted();
    this.post();
  }

  async refresh(): Promise<void> {
    if (!this.view?.visible || !this.sent) return;
    await this.calls.readSettings();
    this.post();
  }

  async receive(request: CallsRequest): Promise<unknown> {
    switch (request.kind) {
      case 'show':
        [this.sent, this.openedId] = [new WeakSet(), undefined];
        this.post();
        return this.refresh();
      case 'hide':
        return (this.sent = undefined);
      case 'open':
        this.openedId = request.id;
        return this.post();
      case 'unfollow':
        this.calls.unfollow();
        return this.post();
      case 'act': {
        const found = this.listed().find(({ explained }) => explained.call.id === request.id);
        const hook = found?.explained.hooks.find(line => line.hook && line.hook.id === request.hookId)?.hook;
        if (!found || (request.hookId && !hook)) return undefined;
        return CALL_ACTIONS[request.action]({ ...found.explained, project: found.project }, hook);
      }
      default:
        return this.actOnFollowed(request.kind);
    }
  }

  dispose(): void {
    clearTimeout(this.reread);
    this.listeners.dispose();
  }

  private async actOnFollowed(action: 'fix' | 'goToFollowed' | 'runFollowed'): Promise<unknown> {
    const subject = this.calls.subject();
    if (!subject) return undefined;
    const { project, hook, fix } = subject;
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

  private listed(): { project: string; explained: ExplainedCall }[] {
    return openFolders()
      .flatMap(project => this.calls.callsOf(project).map(explained => ({ project, explained })))
      .sort((a, b) => byTime(b.explained.call, a.explained.call));
  }

  private post(): void {
    if (!this.view?.visible || !this.sent) return;
    const subject = this.calls.subject();
    const followedId = subject?.hook.id;
    const listed = this.listed()
      .filter(({ project }) => !subject || project === subject.project)
      .filter(({ explained }) => !subject || explained.hooks.some(({ hook }) => hook?.id === followedId))
      .slice(0, MOST_CALLS);
    const news = listed.filter(({ explained }) => followedId !== this.sentFor || !this.sent?.has(explained));
    const opened = listed.find(({ explained }) => explained.call.id === this.openedId)?.explained;
    const folders = openFolders();
    this.send({
      type: 'calls',
      order: listed.map(({ explained }) => explained.call.id),
      rows: news.map(({ project, explained }) => ({
        ...callRow(explained, followedId),
        project: folders.length > 1 ? basename(project) : undefined,
        inProject: below(project, explained.call.input),
      })),
      opened: opened && { id: opened.call.id, hooks: opened.hooks.map(hookLine) },
      followed: subject && {
        id: subject.hook.id,
        name: safeText(hookName(subject.hook)),
        event: subject.hook.event,
        sentence: subject.sentence,
        fix: subject.fix?.label,
        silentOn: subject.silentOn,
      },
      hasSettings: this.calls.hasSettings,
      loading: this.feed.loading,
      hasFolder: folders.length > 0,
    });
    [this.sent, this.sentFor] = [new WeakSet(listed.map(({ explained }) => explained)), followedId];
  }

  private send(message: ToCallsView): void {
    void this.view?.webview.postMessage(message);
  }
}

async function pickHook({ server }: Services, project: string): Promise<string | undefined> {
  const { hooks, ignoredFiles } = await server.request('hookwright/configuration', { project });
  if (hooks.length === 0)
    return void vscode.window.showInformationMessage(ignoredFiles[0]?.why ?? 'This project has no hooks yet.');
  const items = hooks
    .toSorted((a, b) => lifecyclePosition(a.event) - lifecyclePosition(b.event))
    .map(hook => ({ ...hookItem(hook), hookId: hook.id }));
  const options = { placeHolder: 'Which hook did not fire?', matchOnDescription: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.hookId;
}

/** Opens the calls, as one hook saw them. */
export async function whyNotFired(services: Services, view: CallsView, given?: RunTarget): Promise<void> {
  if (openFolders().length === 0)
    return void vscode.window.showInformationMessage('Open a folder to see the calls of its sessions.');
  const project = given?.project ?? (await chooseProject(services.machine, given?.file));
  const hookId = project && (given?.hookId ?? (await pickHook(services, project)));
  if (project && hookId) await view.open({ project, hookId });
}
