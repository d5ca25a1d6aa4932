import * as vscode from 'vscode';
import type { FromOutcomesView, OutcomeRow, RevealOutcomes, ToOutcomesView } from '../../../protocol/outcomes-view';
import { RowSender } from '../../../protocol/row-sync';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { logFailures } from '../../workbench/commands';
import { loadPage } from '../../workbench/webview-page';
import { ACTIONS } from './actions';
import type { CallsView } from './calls-view';
import type { CostView } from './cost-view';
import type { Feed } from './feed';
import type { StatusItem } from './status-item';

/** The Hook Outcomes panel. */
export class OutcomesView implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  /** Absent until the page is ready. */
  private sender?: RowSender<OutcomeRow>;
  private clearedUpTo = '';
  private showsFailures = false;

  constructor(
    private readonly services: Services,
    private readonly feed: Feed,
    private readonly status: StatusItem,
    private readonly calls: CallsView,
    private readonly cost: CostView,
  ) {}

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    const listeners = vscode.Disposable.from(
      loadPage(view.webview, this.services.context.extensionUri, 'outcomes', (message: FromOutcomesView) =>
        this.receive(message),
      ),
      view.onDidChangeVisibility(() => this.post()),
      view.onDidChangeVisibility(logFailures(() => Promise.all([this.calls.refresh(), this.cost.refresh()]))),
      this.feed.onDidChange(() => this.post()),
      // The page hears of it only once it is back on screen.
      this.calls.onWillOpen(() => (this.showsFailures = false)),
    );
    view.onDidDispose(() => {
      listeners.dispose();
      this.calls.attach(undefined);
      void this.cost.receive({ kind: 'hide' });
      this.view = this.sender = undefined;
    });
  }

  /** Shows the list of outcomes, whatever the panel showed last. */
  async open(): Promise<void> {
    await vscode.commands.executeCommand('hookwright.outcomes.focus');
    if (this.sender) void this.view?.webview.postMessage({ type: 'revealOutcomes' } satisfies RevealOutcomes);
  }

  private async receive(message: FromOutcomesView): Promise<unknown> {
    switch (message.type) {
      case 'ready':
        this.calls.attach(this.view);
        [this.sender, this.showsFailures] = [new RowSender(), false];
        // Only now, so that neither the reading nor the server's start holds the page up.
        void logFailures(() => this.feed.loadAll())();
        return this.post();
      case 'showing':
        this.showsFailures = message.failures;
        return this.post();
      case 'calls':
        return this.calls.receive(message.request);
      case 'cost':
        return this.cost.receive(message.request, this.view);
      case 'debugTerminal':
        return openDebugTerminal(this.services);
      case 'act': {
        const entry = await this.feed.current(message.id);
        return entry && ACTIONS[message.action](entry);
      }
      default:
        this.clearedUpTo = message.type === 'restore' ? '' : (this.feed.entries.at(-1)?.row.time ?? '');
        return this.post();
    }
  }

  private post(): void {
    const { view, sender, feed } = this;
    if (!view?.visible || !sender) return;
    const rows = feed.entries.map(({ row }) => row).filter(({ time }) => time > this.clearedUpTo);
    const message: ToOutcomesView = {
      type: 'outcomes',
      ...sender.update(rows.toReversed().map(row => ({ id: row.id, source: row, toRow: () => row }))),
      cleared: feed.entries.length - rows.length,
      unreadLines: feed.unreadLines,
      loading: feed.loading,
      hasDebugLog: feed.hasDebugLog,
      hasFolder: openFolders().length > 0,
    };
    void view.webview.postMessage(message);
    if (this.showsFailures) this.status.markSeen();
  }
}

/** Types the command and leaves Enter to the person. */
async function openDebugTerminal({ machine }: Services): Promise<void> {
  const cwd = await chooseProject(machine);
  if (!cwd) return;
  const terminal = vscode.window.createTerminal({ cwd });
  terminal.sendText('claude --debug=hooks', false);
  terminal.show();
}
