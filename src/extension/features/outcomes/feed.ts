import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { inBackground, type Hook } from '../../../core/configuration/hook';
import { follow, trailOf, type HookTrail } from '../../../core/configuration/identity';
import type { Call } from '../../../core/history/call';
import {
  attributor,
  corrected,
  explain,
  outcomeName,
  type Attribution,
} from '../../../core/history/outcomes/attribute';
import { dryRunOutcomes } from '../../../core/history/outcomes/dry-runs';
import { byTime, MOST_OUTCOMES, type Outcome } from '../../../core/history/outcomes/outcome';
import { below, isInside } from '../../../core/paths';
import type { JsonObject } from '../../../core/spec/shape';
import { placesOn } from '../../../node/machine';
import { tryRegex } from '../../../node/regex';
import { OutcomeLog } from '../../../node/transcripts/outcome-log';
import type { OutcomeRow } from '../../../protocol/outcomes-view';
import { openFolders, projectTag } from '../../project/projects';
import type { Services } from '../../services';
import { logFailures } from '../../workbench/commands';

export interface FeedEntry {
  row: OutcomeRow;
  project: string;
  candidates: Hook[];
  /** Of a dry run. A real outcome's is read back from its transcript. */
  payload?: JsonObject;
  /** Of a dry run, whose hook may be edited afterwards. A real outcome is tied to its hook anew on each change. */
  trail?: HookTrail;
}

interface Followed {
  log: OutcomeLog;
  hooks: Hook[];
  attribute: (outcome: Outcome) => Attribution;
  entries: WeakMap<Outcome, FeedEntry>;
}

const FIRST_ROWS_MS = 300;
const MOST_DRY_RUNS = 200;
/** Enough history for each hook's last result, while the panel has not been opened. */
const RECENT_CHUNKS = 32;
/** As much as is read, unasked, of what was written while the window was closed. */
const MISSED_CHUNKS = 256;

/** A session in an open subfolder or worktree belongs to the open repository too. The nearer folder lists it. */
export function onceEach<Item extends { project: string }>(
  items: Item[],
  recordOf: (item: Item) => { id: string; cwd?: string },
): Item[] {
  const nearness = (item: Item) => (isInside(item.project, recordOf(item).cwd ?? '') ? item.project.length : 0);
  const kept = new Map<string, Item>();
  for (const item of items) {
    const rival = kept.get(recordOf(item).id);
    if (!rival || nearness(item) > nearness(rival)) kept.set(recordOf(item).id, item);
  }
  return [...kept.values()];
}

/** The outcomes of the open folders, real and dry, each tied to its hook. Kept in memory only. */
export class Feed implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly followed = new Map<string, Followed>();
  private readonly listeners: vscode.Disposable[];
  private dryRuns: FeedEntry[] = [];
  /** The entries, kept until the next change. */
  private merged?: FeedEntry[];
  private depth = 0;
  private reading = 0;

  constructor(private readonly services: Services) {
    const { server, projects, results } = services;
    this.listeners = [
      vscode.workspace.onDidChangeWorkspaceFolders(() => this.follow()),
      projects.onDidChange(({ project }) => server.isStarted && this.loadHooks([project])),
      results.onDryRun(({ report, configuration: { project, hooks } }) => {
        const entries = dryRunOutcomes(report, crypto.randomUUID(), new Date().toISOString()).map(outcome => {
          const candidates = hooks.filter(({ id }) => id === outcome.hookId);
          const row = {
            ...outcome,
            name: outcomeName(outcome, candidates[0]),
            candidates: candidates.length,
            background: candidates.some(inBackground),
            dryRun: true,
            ...this.placeOf(outcome, project),
          };
          return {
            row,
            project,
            candidates,
            payload: report.payload,
            trail: candidates[0] && trailOf(candidates[0], hooks),
          };
        });
        this.dryRuns = [...this.dryRuns, ...entries].slice(-MOST_DRY_RUNS);
        this.announce();
      }),
    ];
    this.follow();
    if (server.isStarted) void logFailures(() => this.loadHooks(openFolders()))();
  }

  get loading(): boolean {
    return this.reading > 0;
  }

  /** Whether the latest session of any folder writes one. */
  get hasDebugLog(): boolean {
    return [...this.followed.values()].some(({ log }) => log.hasDebugLog);
  }

  get unreadLines(): number {
    return [...this.followed.values()].reduce((sum, { log }) => sum + log.unreadLines, 0);
  }

  /** Oldest first. An entry that has not changed is the same object. */
  get entries(): readonly FeedEntry[] {
    return (this.merged ??= this.merge());
  }

  /** Newest first. */
  callsOf(project: string): Call[] {
    return this.followed.get(project)?.log.calls ?? [];
  }

  /** The real ones, oldest first, with those that `entries` lists under another open folder. */
  outcomesOf(project: string): OutcomeRow[] {
    return this.entriesOf(project).map(({ row }) => row);
  }

  /** The entry with its hook as that stands in its file. */
  async current(id: string): Promise<FeedEntry | undefined> {
    const entry = this.entries.find(({ row }) => row.id === id);
    if (!entry?.trail) return entry;
    const { row, project, trail } = entry;
    const { hooks } = await this.services.projects.reload(project, trail.file);
    const hook = follow(trail, hooks);
    return { ...entry, row: { ...row, hookId: hook?.id }, candidates: hook ? [hook] : [] };
  }

  async loadAll(): Promise<void> {
    const reading = this.readHistory(Infinity);
    // The newest rows come first: starting the server would hold them up.
    await Promise.race([reading, sleep(FIRST_ROWS_MS)]);
    await Promise.all([reading, this.loadHooks(openFolders())]);
  }

  /** Reads back only as far as that time, in the files that were written since. */
  async readSince(time: string): Promise<void> {
    await Promise.all([...this.followed.values()].map(({ log }) => log.readHistory(MISSED_CHUNKS, Date.parse(time))));
  }

  dispose(): void {
    for (const { log } of this.followed.values()) log.dispose();
    vscode.Disposable.from(this.changed, ...this.listeners).dispose();
  }

  private merge(): FeedEntry[] {
    const all = [...this.followed.keys()].flatMap(project => this.entriesOf(project));
    const real = onceEach(all, ({ row }) => row);
    return [...real, ...this.dryRuns].sort((a, b) => byTime(a.row, b.row)).slice(-MOST_OUTCOMES);
  }

  private entriesOf(project: string): FeedEntry[] {
    const followed = this.followed.get(project);
    return followed?.log.outcomes.map(outcome => this.entryFor(outcome, project, followed)) ?? [];
  }

  private placeOf({ input = '' }: Outcome, project: string): Pick<OutcomeRow, 'project' | 'inProject'> {
    return { project: projectTag(project), inProject: below(project, input) };
  }

  private announce(): void {
    this.merged = undefined;
    this.changed.fire();
  }

  private follow(): void {
    const folders = openFolders();
    for (const [project, { log }] of this.followed) {
      if (folders.includes(project)) continue;
      log.dispose();
      this.followed.delete(project);
    }
    for (const project of folders.filter(folder => !this.followed.has(folder))) {
      const log = new OutcomeLog(this.services.machine.configDir, project, () => this.publish());
      this.followed.set(project, { log, hooks: [], attribute: () => ({ candidates: [] }), entries: new WeakMap() });
      if (this.depth > 0) void log.readHistory(this.depth);
    }
    // The name that a row gives its folder depends on the other folders.
    for (const followed of this.followed.values()) followed.entries = new WeakMap();
    this.dryRuns = this.dryRuns.map(entry => ({ ...entry, row: { ...entry.row, project: projectTag(entry.project) } }));
    this.announce();
  }

  private async readHistory(depth: number): Promise<void> {
    if (depth <= this.depth) return;
    this.depth = depth;
    this.reading++;
    await Promise.all([...this.followed.values()].map(({ log }) => log.readHistory(depth)));
    this.reading--;
    this.announce();
  }

  private async loadHooks(folders: string[]): Promise<void> {
    const { projects, machine } = this.services;
    for (const [project, followed] of this.followed) {
      if (!folders.includes(project)) continue;
      const { hooks } = await projects.configuration(project);
      if (JSON.stringify(hooks) === JSON.stringify(followed.hooks)) continue;
      const attribute = attributor(hooks, placesOn(machine, project, ''), tryRegex);
      followed.log.useHooks(hooks);
      Object.assign(followed, { hooks, attribute, entries: new WeakMap() });
      this.publish();
    }
    await this.readHistory(RECENT_CHUNKS);
  }

  private entryFor(outcome: Outcome, project: string, { attribute, entries }: Followed): FeedEntry {
    const known = entries.get(outcome);
    if (known) return known;
    const { hook, candidates } = attribute(outcome);
    const exact = corrected(outcome, hook);
    const row = {
      ...exact,
      name: outcomeName(exact, hook),
      hookId: hook?.id,
      candidates: candidates.length,
      notes: explain(exact, hook),
      ...this.placeOf(outcome, project),
    };
    const entry = { row, project, candidates };
    entries.set(outcome, entry);
    return entry;
  }

  /** Announces a change of the real outcomes, once each hook's last result is recorded. */
  private publish(): void {
    this.merged = undefined;
    const latest = new Map(
      this.entries
        .filter(({ row }) => row.hookId && !row.dryRun && !row.unsure)
        .map(entry => [entry.row.hookId, entry]),
    );
    for (const [project, { hooks }] of this.followed) {
      const runs = [...latest.values()]
        .filter(entry => entry.project === project)
        .flatMap(({ row: { result, time }, candidates }) =>
          candidates.map(hook => ({ hook, last: { result, time: Date.parse(time), dryRun: false } })),
        );
      void this.services.results.record({ project, hooks }, runs);
    }
    this.changed.fire();
  }
}
