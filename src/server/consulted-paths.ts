import { unwatchFile, watchFile } from 'node:fs';

const POLL_MS = 500;

/**
 * Watches the paths that answers depend on, whether or not they exist. It polls, since the editor's watchers miss what
 * changes behind a link, and on Linux what happens in a folder that appeared together with its parent.
 */
export class ConsultedPaths {
  private readonly watched = new Set<string>();
  private readonly used = new Set<string>();

  constructor(private readonly onChange: (path: string) => void) {}

  has(path: string): boolean {
    return this.watched.has(path);
  }

  add(path: string): void {
    this.used.add(path);
    if (this.watched.has(path)) return;
    try {
      watchFile(path, { interval: POLL_MS, persistent: false }, (now, before) => {
        // Node also calls once for a path that is missing from the start.
        if (now.mode !== 0 || before.mode !== 0) this.onChange(path);
      });
      this.watched.add(path);
    } catch {
      // A command can name what no file can be called.
    }
  }

  /** Stops watching what was not added since the last call, such as each half-typed name of a script. */
  dropUnused(): void {
    for (const path of this.watched) {
      if (this.used.has(path)) continue;
      unwatchFile(path);
      this.watched.delete(path);
    }
    this.used.clear();
  }
}
