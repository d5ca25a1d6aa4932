import * as vscode from 'vscode';
import { RunRefused } from '../../node/run/gate';
import type { SessionState } from '../../protocol/run-view';
import type { Services } from '../services';
import { reportError } from '../workbench/errors';
import { loadPage } from '../workbench/webview-page';
import type { HookSelection } from './hook-selection';
import { RunTracker } from './run-tracker';
import type { Snapshot } from './snapshot';

interface Session {
  readonly selection: HookSelection;
  readonly state: SessionState;
  readonly runs: { cancel(): void };
}

export function trackRuns<Result extends { snapshot: Snapshot }>(snapshot: () => Snapshot, onChange: () => void) {
  const isTrusted = () => vscode.workspace.isTrusted;
  const problemOf = (error: unknown) => ({
    message: reportError(error),
    untrusted: error instanceof RunRefused && !isTrusted(),
  });
  return new RunTracker<Result>({ snapshot, isTrusted, problemOf, onChange });
}

/** An editor tab that shows one session at a time, and keeps it current: the run view, or the probe. */
export abstract class SessionPanel<Shown extends Session, Message extends { type: string }>
  implements vscode.Disposable
{
  protected panel?: vscode.WebviewPanel;
  protected session?: Shown;
  /** Counts sessions, so that the page can tell a new input from an edited one. */
  private opened = 0;

  constructor(
    protected readonly services: Services,
    private readonly page: { name: string; column: vscode.ViewColumn; retainContextWhenHidden?: boolean },
  ) {
    services.context.subscriptions.push(
      services.projects.onDidChange(async ({ project }) => {
        if (this.session?.selection.configuration.project !== project) return;
        await this.session.selection.refresh();
        this.post();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.post()),
    );
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** Gets the messages that not every page has. */
  protected abstract receive(message: Message, session: Shown): unknown;

  protected replaceSession(session: Shown | undefined): void {
    this.session?.runs.cancel();
    this.session = session;
    this.opened++;
  }

  protected show(title: string): void {
    this.panel ??= this.createPanel(title);
    this.panel.title = title;
    this.panel.reveal();
    this.post();
  }

  protected post(): void {
    if (this.session)
      void this.panel?.webview.postMessage({ type: 'state', session: this.opened, state: this.session.state });
  }

  private createPanel(title: string): vscode.WebviewPanel {
    const { name, column, retainContextWhenHidden } = this.page;
    const { extensionUri } = this.services.context;
    const options = { enableFindWidget: true, retainContextWhenHidden };
    const panel = vscode.window.createWebviewPanel(`hookwright.${name}`, title, column, options);
    panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.replaceSession(undefined);
    });
    loadPage(panel.webview, extensionUri, name, (message: Message) => this.dispatch(message));
    return panel;
  }

  private dispatch(message: Message): unknown {
    if (message.type === 'ready') return this.post();
    if (message.type === 'cancel') return this.session?.runs.cancel();
    if (message.type === 'manageTrust') return vscode.commands.executeCommand('workbench.trust.manage');
    return this.session && this.receive(message, this.session);
  }
}
