import { lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { isInside } from '../core/paths';
import { ancestors, statsOf } from '../node/files/paths';
import type { Watchers } from '../protocol/requests';

const POLL_MS = 500;
/** The editor's watchers can fail without a word: on a network drive, or when the system has none left. */
const SWEEP_MS = 10_000;
/** VS Code starts its watcher after the extensions, on a slow machine by over ten seconds. */
const WATCHER_START_MS = 30_000;

type EditorWatch = Watchers & { folders: readonly string[] };

/** Watches the paths that answers depend on, whether or not they exist. It polls those that the editor cannot see. */
export class ConsultedPaths {
  private readonly watched = new Map<string, { stamp: string; polled: boolean }>();
  private readonly used = new Set<string>();
  private recording?: Set<string>;

  constructor(
    private readonly editorWatch: () => EditorWatch | undefined,
    private readonly onChange: (paths: string[]) => void,
  ) {
    setInterval(() => this.poll(), POLL_MS).unref();
    setInterval(() => this.sweep(), SWEEP_MS).unref();
  }

  has(path: string): boolean {
    return this.watched.has(path);
  }

  isPolled(path: string): boolean {
    return this.watched.get(path)?.polled === true;
  }

  add(path: string): void {
    this.used.add(path);
    this.recording?.add(path);
    if (!this.watched.has(path)) this.watch(path);
  }

  /** The result of `work`, and the paths that it consulted. */
  during<T>(work: () => T): { value: T; paths: Set<string> } {
    const paths = (this.recording = new Set<string>());
    const value = work();
    this.recording = undefined;
    return { value, paths };
  }

  /** Stops watching what was not added since the last call, such as each half-typed name of a script. */
  dropUnused(): string[] {
    const unused = [...this.watched.keys()].filter(path => !this.used.has(path));
    for (const path of unused) this.watched.delete(path);
    this.used.clear();
    return unused;
  }

  /** The editor may name a folder for all that is in it, and never names the folder whose entries changed. */
  editorSaw(paths: readonly string[]): void {
    const [named, folders] = [new Set(paths), new Set(paths.map(path => dirname(path)))];
    const isTouched = (path: string) => folders.has(path) || [path, ...ancestors(path)].some(step => named.has(step));
    // A new folder or link on the way may have left the editor blind.
    for (const [path, state] of this.watched) if (isTouched(path)) state.polled = !editorSees(path, this.editorWatch());
    this.check(isTouched);
  }

  /** Looks at every path now. Files are read afresh, so an answer with an old search would mix two states of the disk. */
  sweep(): void {
    this.check(() => true);
  }

  private poll(): void {
    const mayBeStarting = Date.now() < (this.editorWatch()?.since ?? 0) + WATCHER_START_MS;
    this.check(path => mayBeStarting || this.isPolled(path));
  }

  private check(isDue: (path: string) => boolean): void {
    const changed = [...this.watched.keys()].filter(
      path => isDue(path) && stampOf(path) !== this.watched.get(path)?.stamp,
    );
    for (const path of changed) this.watch(path);
    if (changed.length > 0) this.onChange(changed);
  }

  private watch(path: string): void {
    this.watched.set(path, { stamp: stampOf(path), polled: !editorSees(path, this.editorWatch()) });
  }
}

function stampOf(path: string): string {
  const { ino, mode, size, mtimeMs, ctimeMs } = statsOf(path) ?? {};
  return [ino, mode, size, mtimeMs, ctimeMs].join();
}

/**
 * VS Code watches the open folders, but for what is excluded and what lies behind a link. On Linux it also misses what
 * happens in a folder that appeared together with its parent, so no new folder is left to it.
 */
function editorSees(path: string, watch: EditorWatch | undefined): boolean {
  const folder = watch?.folders.find(one => isInside(one, path));
  if (!watch || !folder || watch.excluded.some(pattern => mayMatch(pattern, path))) return false;
  const steps = [path, ...ancestors(path)].filter(step => step !== folder && isInside(folder, step));
  return steps.every(step => {
    const stats = statsOf(step, lstatSync);
    return stats?.isDirectory() ? stats.birthtimeMs < watch.since : !stats?.isSymbolicLink();
  });
}

/** Whether the path has all the pattern's plain text. A wrong yes only has it polled. */
const mayMatch = (pattern: string, path: string) =>
  pattern.split(/\{.*\}|\[.*\]|[*?/\\]/).every(text => path.includes(text));
