import * as vscode from 'vscode';
import { isFailure } from '../../core/dry-run/failure';
import { plural } from '../../core/wording';
import type { Feed } from './feed';

/** Counts the hooks that have failed since the panel was last seen, and is hidden while there are none. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('hookwright.failures', vscode.StatusBarAlignment.Left);
  private readonly listener: vscode.Disposable;
  private seen = new Date().toISOString();

  constructor(private readonly feed: Feed) {
    Object.assign(this.item, { name: 'Hook Failures', command: 'hookwright.showOutcomes' });
    this.listener = feed.onDidChange(() => this.update());
  }

  markSeen(): void {
    const newest = this.feed.entries.at(-1)?.row.time ?? '';
    if (newest > this.seen) this.seen = newest;
    this.item.hide();
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }

  private update(): void {
    const count = this.feed.entries.filter(({ row }) => row.time > this.seen && !row.dryRun && isFailure(row)).length;
    if (count === 0) return this.item.hide();
    this.item.text = `$(error) ${plural(count, 'hook failure')}`;
    this.item.tooltip = 'Hooks that failed or timed out in Claude Code since you last looked. Click to see them.';
    this.item.show();
  }
}
