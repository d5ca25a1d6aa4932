import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { isObject, type JsonObject } from '../../core/spec/shape';

export interface FileLine {
  offset: number;
  /** Undefined for a line that could not be read. */
  value?: JsonObject;
}

/** Says whether a huge line is worth parsing. */
export type Wanted = (line: Buffer) => boolean;

const CHUNK = 256 * 1024;
const HUGE = 1024 * 1024;
const LONGEST = 64 * 1024 * 1024;
const NEWLINE = 0x0a;
const FINGERPRINT = 128;

/** Where to start in a file that turns up later. A large one is history, whose newest lines must not wait for the rest. */
export const startInNewFile = (size: number): number => (size > 4 * CHUNK ? size : 0);

/** Reads are synchronous, so one buffer serves all files. */
const scratch = Buffer.allocUnsafeSlow(2 * CHUNK);

function bytesOf(file: number, from: number, to: number): Buffer {
  const buffer = to - from <= scratch.length ? scratch : Buffer.allocUnsafeSlow(to - from);
  return buffer.subarray(0, readSync(file, buffer, 0, to - from, from));
}

/** The start of the last line that begins in `floor < start <= position`, or else `floor`. */
function lineStart(file: number, position: number, floor = 0): number {
  for (let to = position, step = 16 * 1024; to > floor; to -= step, step = CHUNK) {
    const from = Math.max(floor, to - step);
    const index = bytesOf(file, from, to).lastIndexOf(NEWLINE);
    if (index >= 0) return from + index + 1;
  }
  return floor;
}

function parse(bytes: Buffer, wanted: Wanted): JsonObject | undefined {
  if (bytes.length > HUGE && bytes[0] === 0x7b && !wanted(bytes)) return {};
  try {
    const value: unknown = JSON.parse(bytes.toString().trim());
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Makes lines of a chunk, which starts at `from` in its file and holds only whole lines. */
export type Split = (bytes: Buffer, from: number, wanted: Wanted) => FileLine[];

const jsonLines: Split = (bytes, from, wanted) => {
  const lines: FileLine[] = [];
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start) >>> 0;
    const line = bytes.subarray(start, Math.min(end, bytes.length));
    if (line.length > 1) lines.push({ offset: from + start, value: parse(line, wanted) });
  }
  return lines;
};

/** A file of lines, JSON by default, read a chunk at a time in both directions from a starting point. It is never written to. */
export class LineFile {
  /** The lines between these have been read. */
  private oldest?: number;
  private newest = 0;
  /** No newline lies between `newest` and this. */
  private scanned = 0;
  private identity?: { inode: number; tail: Buffer };

  constructor(
    readonly path: string,
    private readonly start: number,
    private readonly split = jsonLines,
  ) {}

  get hasOlder(): boolean {
    return (this.oldest ?? this.start) > 0;
  }

  older(wanted: Wanted): FileLine[] {
    return this.using(file => {
      const to = this.oldest ?? 0;
      const last = lineStart(file, to - 1);
      this.oldest = to - last > CHUNK ? last : lineStart(file, Math.max(0, to - CHUNK), Math.max(0, to - 2 * CHUNK));
      // What lies before a huge line's end is left for the next call, which takes that line alone.
      if (this.oldest > 0 && this.oldest === to - 2 * CHUNK)
        this.oldest += bytesOf(file, this.oldest, to).indexOf(NEWLINE) + 1;
      return this.linesOf(file, this.oldest, to, wanted);
    });
  }

  /** Undefined when there is nothing new. Throws Replaced when the file is no longer the one that was read. */
  newer(wanted: Wanted): FileLine[] | undefined {
    return this.using(file => {
      const { size, ino } = fstatSync(file);
      if (size < this.scanned || ino !== this.identity?.inode || !this.identity.tail.equals(this.tail(file)))
        throw new Replaced();
      if (size === this.scanned) return undefined;
      const limit = Math.min(size, this.scanned + CHUNK);
      const complete = lineStart(file, limit, this.scanned);
      const [from, to] = [this.newest, complete > this.scanned ? complete : this.newest];
      const lines = this.linesOf(file, from, to, wanted);
      // The last line may lack only its newline. Otherwise it is still being written.
      const [last] =
        limit === size && to < size && bytesOf(file, size - 1, size)[0] === 0x7d
          ? this.linesOf(file, to, size, () => true)
          : [];
      [this.newest, this.scanned] = [last?.value ? size : to, limit];
      this.identity.tail = this.tail(file);
      return last?.value ? [...lines, last] : lines;
    });
  }

  private linesOf(file: number, from: number, to: number, wanted: Wanted): FileLine[] {
    return to - from > LONGEST ? [{ offset: from }] : this.split(bytesOf(file, from, to), from, wanted);
  }

  private tail(file: number): Buffer {
    return Buffer.from(bytesOf(file, Math.max(0, this.scanned - FINGERPRINT), this.scanned));
  }

  private using<T>(read: (file: number) => T): T {
    const file = openSync(this.path, 'r');
    try {
      if (this.oldest === undefined) {
        const { size, ino } = fstatSync(file);
        if (size < this.start) throw new Replaced();
        this.oldest = this.newest = this.scanned = lineStart(file, this.start);
        this.identity = { inode: ino, tail: this.tail(file) };
      }
      return read(file);
    } finally {
      closeSync(file);
    }
  }
}

export class Replaced extends Error {}

/** Whether a read failed because of the file: it was replaced or deleted, or may not be read. */
export const isUnreadable = (error: unknown): boolean =>
  error instanceof Replaced || (error as NodeJS.ErrnoException).code !== undefined;
