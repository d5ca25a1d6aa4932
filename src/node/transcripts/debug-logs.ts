import { watch, type FSWatcher } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Hook } from '../../core/configuration/hook';
import { groupBy } from '../../core/group-by';
import type { Call } from '../../core/history/call';
import { knownHooks } from '../../core/history/outcomes/attribute';
import { isCovered, withDebugLog } from '../../core/history/outcomes/debug-join';
import type { Outcome } from '../../core/history/outcomes/outcome';
import { statsOf } from '../files/paths';
import { DebugLog } from './debug-log';
import { startInNewFile } from './line-file';
import type { Transcript } from './transcript';

const sessionOf = ({ source }: Transcript) => basename(source.path, '.jsonl');

/** The debug logs of a project's sessions. All projects share their folder, so only a transcript says whose a log is. */
export class DebugLogs {
  private readonly folder: string;
  private readonly logs = new Map<string, { log: DebugLog; transcript: Transcript }>();
  private hooks = knownHooks([]);
  private watcher?: FSWatcher;
  private disposed = false;

  constructor(
    configDir: string,
    private readonly transcripts: ReadonlyMap<string, Transcript>,
    private readonly onChange?: () => void,
  ) {
    this.folder = join(configDir, 'debug');
    this.watch();
    for (const [session, { source, transcript }] of this.find())
      this.logs.set(session, { log: new DebugLog(source, source.size), transcript });
  }

  /** Those whose session is known to be the project's. */
  get ours(): DebugLog[] {
    return [...this.logs.values()].flatMap(({ log, transcript }) => (transcript.cwd ? log : []));
  }

  has(session: string): boolean {
    return this.logs.has(session);
  }

  covers(call: Call): boolean {
    const log = this.logs.get(call.session ?? '')?.log;
    return !!log && isCovered(call, log.heartbeats);
  }

  useHooks(hooks: readonly Hook[]): void {
    this.hooks = knownHooks(hooks);
  }

  /** The transcripts' outcomes and the logs' runs, with each run once. */
  joined(outcomes: Outcome[], calls: () => readonly Call[]): Outcome[] {
    if (this.logs.size === 0) return outcomes;
    const told = groupBy(outcomes, ({ session }) => session);
    const called = groupBy(calls(), ({ session }) => session);
    for (const [session, { log, transcript }] of this.logs) {
      if (!transcript.cwd || log.runs.length === 0) continue;
      const record = { session, cwd: transcript.cwd, runs: log.runs, answers: log.answers };
      told.set(session, withDebugLog(told.get(session) ?? [], record, called.get(session) ?? [], this.hooks));
    }
    return [...told.values()].flat();
  }

  /** Reads what has been written since the last time. True if that changes any outcome or call. */
  async catchUp(): Promise<boolean> {
    this.watch();
    const found = this.find();
    let changed = false;
    for (const session of this.logs.keys()) if (!found.has(session)) changed = this.logs.delete(session);
    for (const [session, { source, transcript }] of found) {
      const known = this.logs.get(session)?.log;
      const log = known ?? new DebugLog(source, startInNewFile(source.size));
      this.logs.set(session, { log, transcript });
      if (known?.source.size === source.size && known.source.modified === source.modified) continue;
      Object.assign(log.source, source);
      const { runs, heartbeats } = log;
      while (!this.disposed && log.readNewer()) await nextTurn();
      changed ||= !known || runs !== log.runs || heartbeats !== log.heartbeats;
    }
    return changed;
  }

  dispose(): void {
    this.disposed = true;
    this.watcher?.close();
  }

  private find(): Map<string, { source: DebugLog['source']; transcript: Transcript }> {
    const found = [...this.transcripts.values()].flatMap(transcript => {
      const path = join(this.folder, `${sessionOf(transcript)}.txt`);
      const stats = statsOf(path);
      return stats?.isFile() ? { source: { path, size: stats.size, modified: stats.mtimeMs }, transcript } : [];
    });
    return new Map(found.map(entry => [sessionOf(entry.transcript), entry]));
  }

  private watch(): void {
    if (!this.onChange || this.watcher || this.disposed) return;
    try {
      this.watcher = watch(this.folder, (_, name) => this.onFolderEvent(name)).on('error', () => undefined);
    } catch {
      // The folder comes with the first log, whose session then writes its transcript, and this is tried again.
    }
  }

  private onFolderEvent(name: string | null): void {
    if (name === basename(this.folder)) {
      // The folder itself is gone, and a new one needs a new watcher.
      this.watcher?.close();
      this.watcher = undefined;
    }
    if (!name || !this.watcher || this.logs.has(basename(name, '.txt'))) this.onChange?.();
  }
}
