import { existsSync, watch, type FSWatcher } from 'node:fs';
import { join } from 'node:path';
import { isInside, stepsTo } from '../../core/paths';
import { ancestors, entriesOf, statsOf } from '../files/paths';
import { ProjectFolders } from './project-folders';
import type { TranscriptFile } from './transcript';

/** The subagent folders of sessions that have been quiet for longer are not watched, until they change. */
const ACTIVE_MS = 24 * 3600 * 1000;

/** Finds a project's transcripts and, given `onChange`, watches the folders in which they can appear or grow. */
export class TranscriptFinder {
  private readonly root: string;
  private readonly folders: ProjectFolders;
  private readonly visited = new Set<string>();
  private readonly watchers = new Map<string, FSWatcher | undefined>();

  constructor(
    configDir: string,
    project: string,
    private readonly onChange?: (folder: string) => void,
  ) {
    this.root = join(configDir, 'projects');
    this.folders = new ProjectFolders(project);
  }

  get watched(): string[] {
    return [...new Set([this.root, ...this.watchers.keys()])];
  }

  /** The transcripts in the folder, and in those below it that have not been visited or need watching. */
  visit(folder = this.root, active = true): TranscriptFile[] {
    if (folder.length < this.root.length) return this.visit(this.root);
    // Before the listing, so that nothing slips in between.
    if (active) this.watch(folder);
    const entries = entriesOf(folder);
    if (!entries) return this.leave(folder);
    this.visited.add(folder);

    const [name = '', ...deeper] = stepsTo(this.root, folder).split('/');
    const files = name
      ? entries.flatMap(entry => (entry.name.endsWith('.jsonl') ? this.describe(join(folder, entry.name), name) : []))
      : [];
    if (!name) this.folders.refresh();
    const inner = entries.flatMap(entry => {
      const path = join(folder, entry.name);
      const isSession = name && deeper.length === 0;
      const isWanted = name ? deeper.length !== 1 || entry.name === 'subagents' : this.folders.mayHold(entry.name);
      // People link a moved project's folder. Below that, Claude Code makes the folders, and a link could only loop.
      const isFolder = entry.isDirectory() || (!name && entry.isSymbolicLink());
      if (!isFolder || !isWanted || deeper.length > 4) return [];
      const lastWritten = isSession ? files.find(file => file.path === `${path}.jsonl`)?.modified : undefined;
      const isActive = active && !(lastWritten !== undefined && lastWritten < Date.now() - ACTIVE_MS);
      return !this.visited.has(path) || (isActive && !!this.onChange && !this.watchers.has(path))
        ? this.visit(path, isActive)
        : [];
    });
    return [...files, ...inner];
  }

  dispose(): void {
    for (const watcher of this.watchers.values()) watcher?.close();
    this.watchers.clear();
  }

  private describe(path: string, folder: string): TranscriptFile | [] {
    const stats = statsOf(path);
    if (!stats?.isFile()) return [];
    const owns = (cwd: string) => this.folders.owns(folder, cwd);
    return { path, size: stats.size, modified: stats.mtimeMs, owns, likely: this.folders.isExactly(folder) };
  }

  private leave(folder: string): [] {
    for (const path of [...this.visited, folder].filter(known => isInside(folder, known))) {
      this.watchers.get(path)?.close();
      this.watchers.delete(path);
      this.visited.delete(path);
    }
    const existing = folder === this.root && ancestors(folder).find(path => existsSync(path));
    if (existing) this.watch(existing);
    return [];
  }

  private watch(folder: string): void {
    if (!this.onChange || this.watchers.has(folder)) return;
    try {
      this.watchers.set(
        folder,
        watch(folder, () => this.onChange?.(folder)).on('error', () => undefined),
      );
    } catch {
      // Without a watcher, the folder is still visited every few seconds.
      this.watchers.set(folder, undefined);
    }
  }
}
