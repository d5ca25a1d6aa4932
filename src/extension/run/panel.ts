import * as vscode from 'vscode';
import { eventNamed } from '../../core/spec/events';
import type { RunTarget } from '../../protocol/requests';
import type { FromRunView, ToRunView } from '../../protocol/run-view';
import { reveal } from '../reveal';
import { storageFolder } from '../run-host';
import type { Services } from '../services';
import { loadPage } from '../webview-page';
import { configurationFor } from './configuration';
import { InputDocument } from './input-document';
import { RunSession } from './session';

/** The run view beside the editor. There is one, and it shows the latest hook or event that was asked for. */
export class RunPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private session?: RunSession;
  private json?: InputDocument;
  /** Counts sessions, so that the view can tell a new input from an edited one. */
  private opened = 0;

  constructor(private readonly services: Services) {
    services.context.subscriptions.push(services.server.onDidChange(() => void this.session?.refresh()));
  }

  async open(target: RunTarget & { project: string }): Promise<void> {
    const { project, hookId } = target;
    const configuration = await configurationFor(this.services.server, project, target);
    const hook = configuration.hooks.find(({ id }) => id === hookId);
    const event = eventNamed(target.event);
    if (!event || (hookId && !hook)) {
      const why = event
        ? 'That hook has changed. Run it again from its new place.'
        : `"${target.event}" is not an event.`;
      void vscode.window.showWarningMessage(hook?.dropped ?? why);
      return;
    }

    this.endSession();
    const session = new RunSession(this.services, event, target, configuration, hook, () => this.post());
    this.session = session;
    this.opened++;
    this.json = new InputDocument(storageFolder(this.services.context, 'input'), text => session.input.setJson(text));
    this.show(`Run ${event.name}`);
    await session.start();
  }

  async runAgain(): Promise<void> {
    if (!this.session) return vscode.commands.executeCommand('hookwright.runHook');
    this.panel?.reveal(undefined, true);
    await this.receive({ type: 'run' });
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private show(title: string): void {
    if (!this.panel) {
      const { extensionUri } = this.services.context;
      this.panel = vscode.window.createWebviewPanel('hookwright.run', title, vscode.ViewColumn.Beside, {
        enableFindWidget: true,
      });
      this.panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
      this.panel.webview.onDidReceiveMessage((message: FromRunView) => this.receive(message));
      this.panel.onDidDispose(() => {
        this.panel = undefined;
        this.endSession();
      });
      loadPage(this.panel.webview, extensionUri, 'run');
    }
    this.panel.title = title;
    this.panel.reveal();
    this.post();
  }

  private endSession(): void {
    this.session?.cancel();
    this.json?.dispose();
    this.session = this.json = undefined;
  }

  private post(): void {
    const state = this.session?.state;
    if (!state) return;
    const message: ToRunView = { type: 'state', session: this.opened, state };
    void this.panel?.webview.postMessage(message);
  }

  private async receive(message: FromRunView): Promise<unknown> {
    const { session, json } = this;
    if (!session || !json) return;
    switch (message.type) {
      case 'ready':
        return this.post();
      case 'run':
        void json.save();
        return session.run();
      case 'cancel':
        return session.cancel();
      case 'runAll':
        session.widen();
        return session.run();
      case 'runAnyway':
        return session.run({ anyway: [message.id] });
      case 'verify':
        return session.run({ verifying: true });
      case 'askModel':
        return session.askModel(message.id);
      case 'saveCase':
        return session.caseSeed && vscode.commands.executeCommand('hookwright.saveCase', session.caseSeed);
      case 'runFrom':
        session.inSubfolder = message.subfolder;
        return session.run();
      case 'answer':
        return session.answer(message.id, message.text);
      case 'pickSample':
        session.input.pickSample(message.label);
        return json.update(session.shown(session.input.current.payload));
      case 'setField':
        session.input.setField(message.path, message.value, true);
        return json.update(session.shown(session.input.current.payload));
      case 'pickFile': {
        const [file] =
          (await vscode.window.showOpenDialog({
            defaultUri: vscode.Uri.file(session.project),
            openLabel: 'Use in the input',
          })) ?? [];
        if (file) session.input.setField(message.path, file.fsPath, false);
        return json.update(session.shown(session.input.current.payload));
      }
      case 'editJson':
        return json.show(
          session.event.name,
          session.shown(session.input.current.payload),
          session.input.badJson !== undefined,
        );
      case 'manageTrust':
        return vscode.commands.executeCommand('workbench.trust.manage');
      case 'open':
        return reveal(message.file, message.line);
    }
  }
}
