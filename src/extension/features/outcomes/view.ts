import * as vscode from 'vscode';
import type { FromOutcomesView, OutcomeRow, ToOutcomesView } from '../../../protocol/outcomes-view';
import { chooseProject, openFolders } from '../../project/projects';
import type { Services } from '../../services';
import { loadPage } from '../../workbench/webview-page';
import { ACTIONS } from './actions';
import type { CallsView } from './calls-view';
import type { CostView } from './cost-view';
import type { Feed } from './feed';
import type { StatusItem } from './status-item';

/** The Hook Outcomes panel. */
export class OutcomesView implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  /** What the page has, so that only news is sent. Absent until it is ready. */
  private sent?: Map<string, OutcomeRow>;
  private clearedUpTo = '';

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
      view.webview.onDidReceiveMessage((message: FromOutcomesView) => this.receive(message)),
      view.onDidChangeVisibility(() => this.post()),
      view.onDidChangeVisibility(() => this.calls.refresh()),
      view.onDidChangeVisibility(() => this.cost.refresh()),
      this.feed.onDidChange(() => this.post()),
    );
    view.onDidDispose(() => {
      listeners.dispose();
      this.calls.attach(undefined);
      void this.cost.receive({ kind: 'hide' });
      this.view = this.sent = undefined;
    });
    loadPage(view.webview, this.services.context.extensionUri, 'outcomes');
  }

  private async receive(message: FromOutcomesView): Promise<void> {
    if (message.type === 'calls') return void (await this.calls.receive(message.request));
    if (message.type === 'cost') return this.cost.receive(message.request, this.view);
    if (message.type === 'debugTerminal') return openDebugTerminal(this.services);
    if (message.type === 'ready') this.calls.attach(this.view);
    if (message.type === 'act') {
      const entry = await this.feed.current(message.id);
      return entry && void (await ACTIONS[message.action](entry));
    }
    if (message.type === 'ready') this.sent = new Map();
    else if (message.type === 'restore') this.clearedUpTo = '';
    else this.clearedUpTo = this.feed.entries.at(-1)?.row.time ?? '';
    // Only now, so that neither the reading nor the server's start holds the page up.
    if (message.type === 'ready') void this.feed.loadAll();
    this.post();
  }

  private post(): void {
    const { view, sent, feed } = this;
    if (!view?.visible || !sent) return;
    const rows = feed.entries.map(({ row }) => row).filter(({ time }) => time > this.clearedUpTo);
    const isNews = (row: OutcomeRow) =>
      sent.get(row.id) !== row && JSON.stringify(sent.get(row.id)) !== JSON.stringify(row);
    const message: ToOutcomesView = {
      type: 'outcomes',
      order: rows.map(({ id }) => id).reverse(),
      rows: rows.filter(isNews),
      cleared: feed.entries.length - rows.length,
      unreadLines: feed.unreadLines,
      loading: feed.loading,
      hasDebugLog: feed.hasDebugLog,
      hasFolder: openFolders().length > 0,
    };
    this.sent = new Map(rows.map(row => [row.id, row]));
    void view.webview.postMessage(message);
    this.status.markSeen();
  }
}

/** Types the command and leaves Enter to the person. */
async function openDebugTerminal({ machine }: Services): Promise<void> {
  const cwd = await chooseProject(machine, undefined);
  if (!cwd) return;
  const terminal = vscode.window.createTerminal({ cwd });
  terminal.sendText('claude --debug=hooks', false);
  terminal.show();
}
