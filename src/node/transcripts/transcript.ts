import type { CallBook } from '../../core/history/calls/call-book';
import { CALL_MARKERS } from '../../core/history/calls/read-line';
import { digest } from '../../core/configuration/identity';
import { mergeNotes, type PlacedNote } from '../../core/history/outcomes/merge';
import { callsIn, HOOK_MARKERS, notesIn } from '../../core/history/outcomes/notes';
import { mainInput, type Outcome } from '../../core/history/outcomes/outcome';
import { eventNamed, isToolEvent } from '../../core/spec/events';
import { isUnreadable, LineFile, Replaced, type FileLine } from './line-file';

export interface TranscriptFile {
  path: string;
  size: number;
  modified: number;
  /** Whether a line with this working folder is the project's. */
  owns(cwd: string): boolean;
  /** Its folder has exactly the project's name. */
  likely: boolean;
}

/** Calls whose hooks may still be running. */
const OPEN_CALLS = 100;
const text = (value: unknown) => (typeof value === 'string' ? value : undefined);

/** The outcomes in one transcript, read backward for history and forward as it grows. */
export class Transcript {
  /** Nothing that is still unread is newer than this, in milliseconds. */
  frontier: number;
  /** A working folder of the session. Absent until a line shows that it is the project's. */
  cwd?: string;
  private file: LineFile;
  private notes: PlacedNote[] = [];
  private merged?: Outcome[];
  private readonly calls = new Map<string, { matched: string; input: string }>();
  /** The tool calls that notes refer to. */
  private readonly referred = new Set<string>();
  private unread = 0;
  private seen = { ours: false, others: false };
  private failed = false;

  /** What lies past `start` counts as new. */
  constructor(
    readonly source: TranscriptFile,
    start: number,
    private readonly book: CallBook,
  ) {
    this.file = new LineFile(source.path, start);
    this.frontier = source.modified;
  }

  get hasOlder(): boolean {
    return this.file.hasOlder && !this.failed && (this.source.likely || this.seen.ours || !this.seen.others);
  }

  get unreadLines(): number {
    return this.seen.ours || (this.source.likely && !this.seen.others) ? this.unread : 0;
  }

  get outcomes(): Outcome[] {
    return (this.merged ??= mergeNotes(this.notes).map(outcome =>
      Object.assign(outcome, this.calls.get(outcome.toolUseId ?? '')),
    ));
  }

  readOlder(): void {
    const lines = this.guarded(() => this.file.older(line => this.wanted(line))) ?? [];
    const earliest = Date.parse(text(lines.find(({ value }) => value?.timestamp)?.value?.timestamp) ?? '');
    if (earliest < this.frontier) this.frontier = earliest;
    this.notes.unshift(...this.take(lines, false));
  }

  /** Reads one chunk of what was appended. False when there is none. */
  readNewer(): boolean {
    const file = this.file;
    const lines = this.guarded(() => file.newer(line => this.wanted(line)));
    const notes = this.take(lines ?? [], true);
    this.notes.push(...notes);
    // A call that was made just before the reading began.
    if (
      this.hasOlder &&
      notes.some(({ told }) => this.referred.has(told.toolUseId ?? '') && !this.calls.has(told.toolUseId ?? ''))
    )
      this.readOlder();
    return lines !== undefined || file !== this.file;
  }

  forgetBefore(time: string): void {
    if ((this.notes[0]?.place.time ?? time) >= time) return;
    for (const { told, place } of this.notes) if (place.time < time) this.referred.delete(told.toolUseId ?? '');
    this.notes = this.notes.filter(({ place }) => place.time >= time);
    for (const { told } of this.notes)
      if (this.calls.has(told.toolUseId ?? '')) this.referred.add(told.toolUseId ?? '');
    this.merged = undefined;
  }

  private wanted(line: Buffer): boolean {
    this.book.glance(this.source.path, line.toString('utf8', 0, 2000));
    return [...HOOK_MARKERS, ...CALL_MARKERS].some(marker => line.includes(marker));
  }

  private guarded<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (error instanceof Replaced) {
        [this.file, this.notes, this.merged, this.unread] = [new LineFile(this.source.path, 0), [], undefined, 0];
        this.book.forget(this.source.path);
      } else if (isUnreadable(error)) this.failed = true;
      else throw error;
      return undefined;
    }
  }

  private take(lines: FileLine[], live: boolean): PlacedNote[] {
    const ours = lines.flatMap(({ value, offset }) => {
      const cwd = text(value?.cwd);
      if (!value) this.unread++;
      if (!value || !cwd) return [];
      const owned = this.source.owns(cwd);
      this.seen[owned ? 'ours' : 'others'] = true;
      return owned ? { value, offset, cwd } : [];
    });

    this.cwd ??= ours[0]?.cwd;
    this.book.read(this.source.path, ours);
    this.book.starts.read(this.source.path, lines);

    const notes = ours.flatMap(({ value, offset, cwd }) =>
      notesIn(value).map((note, index): PlacedNote => {
        const time = new Date(Date.parse(text(value.timestamp) ?? '') || this.source.modified).toISOString();
        // A session that is resumed as a copy repeats its lines, each with the same uuid and time.
        const id = `${text(value.uuid) ? digest(`${text(value.uuid)} ${time}`) : digest(`${this.source.path} ${offset}`)}-${index}`;
        const origin = { file: this.source.path, offset };
        return {
          ...note,
          place: { id, time, cwd, origin, session: text(value.sessionId), agent: text(value.agentId) },
        };
      }),
    );
    for (const { told } of notes) {
      const event = eventNamed(told.event);
      if (told.toolUseId && event && isToolEvent(event)) this.referred.add(told.toolUseId);
    }

    const isNewest = live || this.frontier + 600_000 > Date.now();
    for (const { id, tool, input } of ours.flatMap(({ value }) => callsIn(value))) {
      if (!this.referred.has(id) && !isNewest) continue;
      this.calls.set(id, { matched: tool, input: mainInput(tool, input) });
      this.merged = undefined;
    }
    const spare =
      this.calls.size > this.referred.size + 2 * OPEN_CALLS
        ? [...this.calls.keys()].filter(id => !this.referred.has(id))
        : [];
    for (const id of live ? spare.slice(0, -OPEN_CALLS) : spare.slice(OPEN_CALLS)) this.calls.delete(id);
    if (notes.length > 0) this.merged = undefined;
    return notes;
  }
}
