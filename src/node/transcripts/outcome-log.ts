import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Call } from '../../core/history/call';
import { CallBook } from '../../core/history/calls/call-book';
import type { Hook } from '../../core/configuration/hook';
import { byTime, MOST_OUTCOMES, type Outcome } from '../../core/history/outcomes/outcome';
import { isInside } from '../../core/paths';
import { DebugLog } from './debug-log';
import { DebugLogs } from './debug-logs';
import { TranscriptFinder } from './finder';
import { startInNewFile } from './line-file';
import { Transcript } from './transcript';

/** Lets the lines of one outcome arrive together. */
const SETTLE_MS = 30;
/** For file systems that report no changes. */
const POLL_MS = 3000;
/** How often a reading of history looks at what it has. */
const REVIEW_MS = 150;
/** How often it reports once the screen is full. Older rows are out of sight, and each report has the panel go through all. */
const REPORT_MS = 1000;
const SCREENFUL = 100;

/** A project's newest outcomes, from all its transcripts and debug logs. With `onChange`, it follows them until it is disposed. */
export class OutcomeLog {
  private readonly finder: TranscriptFinder;
  private readonly transcripts = new Map<string, Transcript>();
  private readonly debugLogs: DebugLogs;
  private readonly book = new CallBook();
  private readonly changedFolders = new Set<string | undefined>();
  private readonly poll?: NodeJS.Timeout;
  /** The outcomes, kept until the next change. */
  private merged?: Outcome[];
  private catchingUp = false;
  private disposed = false;

  constructor(
    configDir: string,
    project: string,
    private readonly onChange?: () => void,
  ) {
    this.finder = new TranscriptFinder(configDir, project, onChange && (folder => this.queueCatchUp(folder)));
    for (const file of this.finder.visit()) this.transcripts.set(file.path, new Transcript(file, file.size, this.book));
    this.debugLogs = new DebugLogs(configDir, this.transcripts, onChange && (() => this.queueCatchUp()));
    if (onChange)
      this.poll = setInterval(() => this.finder.watched.forEach(folder => this.queueCatchUp(folder)), POLL_MS);
  }

  /** Oldest first. */
  get outcomes(): Outcome[] {
    return (this.merged ??= this.merge());
  }

  /** The tool calls and prompts, newest first. */
  get calls(): Call[] {
    return this.book.newest(
      file => this.transcripts.get(file)?.hasOlder ?? false,
      call => this.debugLogs.covers(call),
    );
  }

  get unreadLines(): number {
    return [...this.transcripts.values()].reduce((sum, transcript) => sum + transcript.unreadLines, 0);
  }

  /** Whether the session of the latest call writes one. */
  get hasDebugLog(): boolean {
    return this.debugLogs.has(this.calls[0]?.session ?? '');
  }

  /** The transcript may call a hook by its status message and the debug log by its command. The settings know both. */
  useHooks(hooks: readonly Hook[]): void {
    this.debugLogs.useHooks(hooks);
    this.merged = undefined;
  }

  /** Reads back in time, always in the file with the newest unread lines, until there are enough outcomes. */
  async readHistory(mostChunks = Infinity, since = -Infinity, files = () => this.records): Promise<void> {
    let [reviewed, nextReport, horizon] = [-Infinity, -Infinity, -Infinity];
    let hasLoggedRuns = false;
    const started = new Set<unknown>();
    for (let chunk = 0; chunk < mostChunks && !this.disposed; chunk++) {
      const unfinished = files().filter(record => record.hasOlder || !started.has(record));
      const next = unfinished.reduce(
        (best, other) => (best && best.frontier >= other.frontier ? best : other),
        unfinished[0],
      );
      if (!next || next.frontier < horizon || next.frontier < since) break;
      if (next.hasOlder) next.readOlder();
      // For a last line that lacks its newline.
      while (!started.has(next) && next.readNewer()) await nextTurn();
      started.add(next);
      // A log is opened only after its transcript, whose first report therefore lacks the newest runs.
      if (!hasLoggedRuns && next instanceof DebugLog && next.runs.length > 0)
        [hasLoggedRuns, reviewed, nextReport] = [true, -Infinity, -Infinity];
      if (performance.now() > reviewed + REVIEW_MS) {
        this.merged = undefined;
        horizon = Date.parse(this.outcomes.at(-MOST_OUTCOMES)?.time ?? '');
        if (performance.now() > nextReport) {
          this.onChange?.();
          if (this.outcomes.length >= SCREENFUL) nextReport = performance.now() + REPORT_MS;
        }
        reviewed = performance.now();
      }
      await nextTurn();
    }
    this.announce();
  }

  dispose(): void {
    this.disposed = true;
    clearInterval(this.poll);
    this.finder.dispose();
    this.debugLogs.dispose();
  }

  private get records() {
    return [...this.transcripts.values(), ...this.debugLogs.ours];
  }

  private merge(): Outcome[] {
    const all = new Map(
      [...this.transcripts.values()].flatMap(({ outcomes }) => outcomes.map(outcome => [outcome.id, outcome])),
    );
    const sorted = this.debugLogs.joined([...all.values()], () => this.calls).sort(byTime);
    // Some more are kept than shown, so that no shown outcome loses a line.
    const horizon = sorted.at(-MOST_OUTCOMES - 200)?.time;
    if (horizon) for (const record of this.records) record.forgetBefore(horizon);
    return sorted.slice(-MOST_OUTCOMES);
  }

  private announce(): void {
    this.merged = undefined;
    this.onChange?.();
  }

  /** With no folder, only the debug logs are looked at. */
  private queueCatchUp(folder?: string): void {
    this.changedFolders.add(folder);
    // Last in the queue, since a new transcript may have a log.
    this.changedFolders.delete(undefined);
    this.changedFolders.add(undefined);
    if (this.catchingUp) return;
    this.catchingUp = true;
    setTimeout(() => void this.catchUp().finally(() => (this.catchingUp = false)), SETTLE_MS);
  }

  /** A folder that changes meanwhile joins the set, and the loop comes to it. */
  private async catchUp(): Promise<void> {
    for (const folder of this.changedFolders) {
      this.changedFolders.delete(folder);
      if (this.disposed) return;
      const known = new Set(this.records);
      const changed = folder === undefined ? await this.debugLogs.catchUp() : await this.catchUpIn(folder);
      if (changed) this.announce();
      const large = this.records.filter(record => !known.has(record) && record.hasOlder);
      if (large.length > 0) void this.readHistory(Infinity, -Infinity, () => large);
    }
  }

  private async catchUpIn(folder: string): Promise<boolean> {
    const found = new Map(this.finder.visit(folder).map(file => [file.path, file]));
    const isBelow = (path: string) => dirname(path) === folder || (isInside(folder, path) && !existsSync(folder));
    const gone = [...this.transcripts.keys()].filter(path => isBelow(path) && !found.has(path));
    for (const path of gone) {
      this.transcripts.delete(path);
      this.book.forget(path);
    }

    let changed = gone.length > 0;
    for (const file of found.values()) {
      const known = this.transcripts.get(file.path);
      if (known?.source.size === file.size && known.source.modified === file.modified) continue;
      const transcript = known ?? new Transcript(file, startInNewFile(file.size), this.book);
      this.transcripts.set(file.path, transcript);
      Object.assign(transcript.source, file);
      while (!this.disposed && transcript.readNewer()) await nextTurn();
      changed = true;
    }
    return changed;
  }
}
