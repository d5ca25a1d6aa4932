import * as vscode from 'vscode';
import { isFailure } from '../../../core/running/dry-run/decision';
import { plural } from '../../../core/wording';
import type { Feed } from './feed';

/** How many failures had not been seen by that time. */
interface Tally {
  count: number;
  upTo: string;
}

const TALLY = 'unseenFailures';

/** Counts the hooks that have failed since the list of outcomes was last seen, and is hidden while there are none. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('hookwright.failures', vscode.StatusBarAlignment.Left);
  /** Later failures are counted on top of this. */
  private base: Tally;

  constructor(
    private readonly feed: Feed,
    private readonly state: vscode.Memento,
  ) {
    Object.assign(this.item, { name: 'Hook Failures', command: 'hookwright.showOutcomes' });
    this.base = state.get(TALLY, { count: 0, upTo: new Date().toISOString() });
    feed.onDidChange(() => this.update());
    this.update();
    // For what failed while the window was closed.
    void feed.readSince(this.base.upTo);
  }

  markSeen(): void {
    this.base = { count: 0, upTo: this.newest };
    this.update();
  }

  dispose(): void {
    this.item.dispose();
  }

  private get newest(): string {
    const time = this.feed.entries.at(-1)?.row.time ?? '';
    return time > this.base.upTo ? time : this.base.upTo;
  }

  private update(): void {
    const { upTo, count: earlier } = this.base;
    const count =
      earlier + this.feed.entries.filter(({ row }) => row.time > upTo && !row.dryRun && isFailure(row)).length;
    const tally = { count, upTo: this.newest };
    if (JSON.stringify(tally) !== JSON.stringify(this.state.get(TALLY))) void this.state.update(TALLY, tally);
    if (count === 0) return this.item.hide();
    this.item.text = `$(error) ${plural(count, 'hook failure')}`;
    this.item.tooltip = 'Hooks that failed or timed out in Claude Code since you last looked. Click to see them.';
    this.item.show();
  }
}
