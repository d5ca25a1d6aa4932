import * as vscode from 'vscode';
import type { Configuration } from '../core/config/configuration';
import { follow, trailOf, type HookTrail, type Identified } from '../core/config/identity';
import type { HandlerReport, Report } from '../core/dry-run/report';
import type { LastResult } from '../protocol/sidebar-view';

/** How each hook last ended, in a dry run or for real. Kept in memory only. */
export class Results implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly dryRan = new vscode.EventEmitter<{ report: Report; configuration: Configuration }>();
  readonly onDryRun = this.dryRan.event;
  private readonly latest = new Map<string, { trail: HookTrail; last: LastResult }>();

  record(entries: readonly { trail: HookTrail; last: LastResult }[]): void {
    const news = entries.filter(({ trail, last }) => last.time > (this.latest.get(trail.id)?.last.time ?? 0));
    for (const entry of news) this.latest.set(entry.trail.id, entry);
    if (news.length > 0) this.changed.fire();
  }

  concern(file: string): boolean {
    return [...this.latest.values()].some(({ trail }) => trail.file === file);
  }

  recordDryRun(report: Report, configuration: Configuration): void {
    this.dryRan.fire({ report, configuration });
    const [{ handlers }, { hooks }] = [report, configuration];
    const ran = handlers.filter(({ ran, counts, result }) => ran && counts && result !== 'cancelled');
    const last = ({ result }: HandlerReport) => ({ result, time: Date.now(), dryRun: true });
    this.record(
      ran.flatMap(handler =>
        hooks.filter(({ id }) => id === handler.id).map(hook => ({ trail: trailOf(hook, hooks), last: last(handler) })),
      ),
    );
  }

  /** By the ids that these hooks have now. */
  of(hooks: readonly Identified[]): Record<string, LastResult> {
    const results: Record<string, LastResult> = {};
    for (const { trail, last } of this.latest.values()) {
      const id = follow(trail, hooks)?.id;
      if (id && last.time >= (results[id]?.time ?? 0)) results[id] = { ...last, stale: id !== trail.id };
    }
    return results;
  }

  dispose(): void {
    this.changed.dispose();
    this.dryRan.dispose();
  }
}
