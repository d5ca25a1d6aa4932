import * as vscode from 'vscode';
import type { Configuration } from '../../core/configuration/configuration';
import type { Hook } from '../../core/configuration/hook';
import { follow, trailOf, type HookTrail, type Identified } from '../../core/configuration/identity';
import type { HandlerReport, Report } from '../../core/running/dry-run/report';
import type { ShownResults } from '../../core/running/dry-run/shown-results';
import { statsOf } from '../../node/files/paths';
import type { LastResult } from '../../protocol/sidebar-view';
import type { Server } from './server';

interface Entry {
  trail: HookTrail;
  last: LastResult;
  /** The hook's files of code, once the server has named them. */
  scripts: string[];
}

/** `time` is in milliseconds since the epoch. */
const anyWrittenAfter = (time: number, paths: string[]): boolean =>
  paths.some(path => Math.floor(statsOf(path)?.mtimeMs ?? 0) > time);

/** How each hook last ended, in a dry run or for real. Kept in memory only. */
export class Results {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly dryRan = new vscode.EventEmitter<{ report: Report; configuration: Configuration }>();
  readonly onDryRun = this.dryRan.event;
  private readonly latest = new Map<string, Entry>();

  constructor(private readonly server: Server) {}

  async record(
    { project, hooks }: Pick<Configuration, 'project' | 'hooks'>,
    runs: { hook: Hook; last: LastResult }[],
  ): Promise<void> {
    const news = runs.filter(({ hook, last }) => last.time > (this.latest.get(hook.id)?.last.time ?? 0));
    if (news.length === 0) return;
    const entries = news.map(({ hook, last }): Entry => ({ trail: trailOf(hook, hooks), last, scripts: [] }));
    for (const entry of entries) this.latest.set(entry.trail.id, entry);
    const scripts = await this.server.request('hookwright/scripts', { project, hooks: news.map(({ hook }) => hook) });
    entries.forEach((entry, index) => (entry.scripts = scripts[index] ?? []));
    this.changed.fire();
  }

  concern(file: string): boolean {
    return [...this.latest.values()].some(({ trail }) => trail.file === file);
  }

  recordDryRun(report: Report, configuration: Configuration, { results }: ShownResults): void {
    this.dryRan.fire({ report, configuration });
    const [{ handlers }, { hooks }] = [report, configuration];
    const ran = handlers.filter(({ ran, counts, result }) => ran && counts && result !== 'cancelled');
    const last = ({ id, result }: HandlerReport) => ({ result: results[id] ?? result, time: Date.now(), dryRun: true });
    void this.record(
      configuration,
      ran.flatMap(handler => hooks.filter(({ id }) => id === handler.id).map(hook => ({ hook, last: last(handler) }))),
    );
  }

  /** By the ids that these hooks have now. */
  of(hooks: readonly Identified[]): Record<string, LastResult> {
    const results: Record<string, LastResult> = {};
    for (const { trail, last, scripts } of this.latest.values()) {
      const id = follow(trail, hooks)?.id;
      if (id && last.time >= (results[id]?.time ?? 0))
        results[id] = { ...last, stale: id !== trail.id || anyWrittenAfter(last.time, scripts) };
    }
    return results;
  }
}
