import { digest } from '../../core/configuration/identity';
import { DEBUG_MARKERS, readDebugLine, timeOfDebugLine } from '../../core/history/outcomes/debug-line';
import type { TimedRun } from '../../core/history/outcomes/debug-match';
import { MOST_OUTCOMES } from '../../core/history/outcomes/outcome';
import { isUnreadable, LineFile, Replaced, type FileLine, type Split } from './line-file';

const MARKERS = DEBUG_MARKERS.map(marker => Buffer.from(marker));
const TIME_LENGTH = '2026-01-01T00:00:00.000Z'.length;
const LONGEST_LINE = 64 * 1024;
const MOST_KEPT = 2 * MOST_OUTCOMES;
const everything = () => true;

/** The lines about hooks, after the time of the chunk's first line. The others are most of a log, and are never decoded. */
const hookLines: Split = (bytes, from) => {
  const starts = new Set<number>();
  for (const marker of MARKERS)
    for (let at = bytes.indexOf(marker); at >= 0; at = bytes.indexOf(marker, at + 1))
      starts.add(bytes.lastIndexOf('\n', at) + 1);
  const lineAt = (start: number, end: number) => ({
    offset: from + start,
    value: { text: bytes.toString('utf8', start, end) },
  });
  const lines = [...starts]
    .sort((a, b) => a - b)
    .map(start => lineAt(start, Math.min(bytes.indexOf('\n', start) >>> 0, start + LONGEST_LINE)));
  return [lineAt(0, TIME_LENGTH), ...lines];
};

/** The newest of both, oldest first. A chunk nearly always lies before or after all that is known, which needs no sorting. */
function together<Timed extends { at: number }>(known: Timed[], chunk: Timed[]): Timed[] {
  const inOrder = (list: Timed[]) => list.sort((a, b) => a.at - b.at);
  const precedes = (one: Timed[], other: Timed[]) => (one.at(-1)?.at ?? 0) < (other[0]?.at ?? Infinity);
  inOrder(chunk);
  const all = precedes(chunk, known) ? chunk.concat(known) : known.concat(chunk);
  if (!precedes(chunk, known) && !precedes(known, chunk)) inOrder(all);
  return all.length > MOST_KEPT ? all.slice(-MOST_KEPT) : all;
}

/** The hook lines of one session's debug log, read backward for history and forward as it grows. */
export class DebugLog {
  /** Nothing that is still unread is newer than this, in milliseconds. */
  frontier: number;
  runs: TimedRun[] = [];
  answers: { at: number; answer: string }[] = [];
  heartbeats: { at: number }[] = [];
  private file: LineFile;
  private failed = false;

  /** What lies past `start` counts as new. */
  constructor(
    readonly source: { path: string; size: number; modified: number },
    start: number,
  ) {
    this.file = new LineFile(source.path, start, hookLines);
    this.frontier = source.modified;
  }

  get hasOlder(): boolean {
    return this.file.hasOlder && !this.failed && this.runs.length < MOST_KEPT;
  }

  readOlder(): void {
    const lines = this.guarded(() => this.file.older(everything)) ?? [];
    const earliest = timeOfDebugLine(String(lines[0]?.value?.text));
    if (earliest < this.frontier) this.frontier = earliest;
    this.take(lines);
  }

  /** Reads one chunk of what was appended. False when there is none. */
  readNewer(): boolean {
    const file = this.file;
    const lines = this.guarded(() => file.newer(everything));
    this.take(lines ?? []);
    return lines !== undefined || file !== this.file;
  }

  forgetBefore(time: string): void {
    const horizon = Date.parse(time);
    if ((this.runs[0]?.at ?? horizon) >= horizon) return;
    this.runs = this.runs.filter(({ at }) => at >= horizon);
    this.answers = this.answers.filter(({ at }) => at >= horizon);
    this.heartbeats = this.heartbeats.filter(({ at }) => at >= horizon);
  }

  private guarded<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof Replaced)
        [this.file, this.runs, this.answers, this.heartbeats] = [
          new LineFile(this.source.path, 0, hookLines),
          [],
          [],
          [],
        ];
      else if (isUnreadable(error)) this.failed = true;
      else throw error;
      return undefined;
    }
  }

  private take(lines: FileLine[]): void {
    const runs: TimedRun[] = [];
    const answers: DebugLog['answers'] = [];
    const heartbeats: DebugLog['heartbeats'] = [];
    for (const { value, offset } of lines) {
      const text = String(value?.text);
      const line = readDebugLine(text);
      const at = line && timeOfDebugLine(text);
      if (!line || !at) continue;
      if ('heartbeat' in line) heartbeats.push({ at });
      else if ('answer' in line) answers.push({ at, ...line });
      else runs.push({ ...line.run, at, id: `${digest(`${this.source.path} ${at}`)}-${offset}` });
    }
    if (heartbeats.length > 0) this.heartbeats = together(this.heartbeats, heartbeats);
    if (runs.length + answers.length === 0) return;
    this.runs = together(this.runs, runs);
    this.answers = together(this.answers, answers);
  }
}
