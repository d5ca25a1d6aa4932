// Tells the files that set-up wrote from a person's.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EditRefused } from '../../core/configuration/edit/change';
import { isObject, own, type JsonObject } from '../../core/spec/shape';
import { statsOf } from '../files/paths';
import { readRecord } from '../files/read-content';
import { decodeText } from '../files/read-text';
import { walk } from '../files/search';
import type { FileState, Write } from '../files/write';
import { receiptIn } from './places';

const RECEIPT = basename(receiptIn(''));

/** Line endings do not count, since git may change them in a Claude folder that it keeps. */
export const digest = (bytes: Buffer): string =>
  createHash('sha256').update(decodeText(bytes).replaceAll('\r\n', '\n')).digest('hex');

export function stateOf(path: string): FileState | undefined {
  const stats = statsOf(path);
  try {
    return stats && { bytes: readFileSync(path), mode: stats.mode & 0o777 };
  } catch (error) {
    throw new EditRefused(`${path} cannot be read (${(error as NodeJS.ErrnoException).code}), so nothing was changed.`);
  }
}

/** What set-up may have put in a folder, in a run that ended or in one that was killed. */
export class OwnFiles {
  readonly written: JsonObject | undefined;
  private readonly replaced: JsonObject;

  constructor(
    private readonly folder: string,
    /** The files of this version, by name. */
    private readonly originals: Map<string, Buffer>,
  ) {
    const { files, replaced } = readRecord(receiptIn(folder));
    this.written = isObject(files) ? files : undefined;
    this.replaced = isObject(replaced) ? replaced : {};
  }

  get names(): string[] {
    return [...new Set([...this.originals.keys(), ...Object.keys({ ...this.written, ...this.replaced })])];
  }

  /** Whether these bytes are a version of that file, as Hookwright writes it. */
  has(name: string, bytes: Buffer): boolean {
    const original = this.originals.get(name);
    return [original && digest(original), own(this.written ?? {}, name), own(this.replaced, name)].includes(
      digest(bytes),
    );
  }

  /** For the name of a temporary file, the file that it was to become. */
  targetOf(name: string): string | undefined {
    const target = /^(.+)\.\d+$/.exec(name)?.[1];
    return target && [...this.names, RECEIPT].includes(target) ? target : undefined;
  }

  /** Deletes those of the files that are as set-up left them. */
  removals(names: string[]): Write[] {
    return names.flatMap(name => {
      const path = join(this.folder, name);
      const before = stateOf(path);
      return before && this.has(name, before.bytes) ? { path, before } : [];
    });
  }

  /** Deletes the temporary files of a killed run. A person's backup may have such a name, so the content counts too. */
  leftovers(): Write[] {
    return walk(this.folder, ['**'], { dot: true }).flatMap(name => {
      const [path, target] = [join(this.folder, name), this.targetOf(name)];
      const before = target && stateOf(path);
      if (!before) return [];
      const whole = this.originals.get(target) ?? Buffer.alloc(0);
      const isPartOfOurs = whole.subarray(0, before.bytes.length).equals(before.bytes);
      return target === RECEIPT || isPartOfOurs || this.has(target, before.bytes) ? { path, before } : [];
    });
  }
}
